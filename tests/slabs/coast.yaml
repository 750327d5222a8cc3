title: All that a run can do, on a coast with open sides
grid: {lon: [0, 1.85], lat: [28, 30.4], resolution: 0.05}
bathymetry:
  elevation: -150 * (0.3 + sin(4.8 * lon + 0.3) * cos(3.1 * lat + 0.2))^3 + sin(90 * lon) * cos(70 * lat)
  subgrid: 3
  levees:
    gate: {points: [[0.2, 28.3], [1.2, 30.1]], crest: 2 m, closed: [40 min, 80 min]}
layers: {upper_thickness: 20, density: [1024, 1027]}
physics: {manning: 0.02 + 0.01 * (depth < 5), viscosity: 50, infiltration: 1 mm/h}
boundaries: {west: level, south: open, north: level, sponge_width: 4, outside: {v1: 0.05 * sin(t / 900 + 3 * lat)}}
tides:
  constituents: [M2]
  potential: true
  ramp: 10 min
  boundary: {M2: {amplitude: 0.5, phase: 10 * lat}}
initial: {eta1: 0.3 * sin(6 * lon) * cos(4 * lat), u1: 0.2 * cos(5 * lat)}
forcing:
  tau_y: 0.5 * sin(3 * lat + t / 2000)
  cyclone: {rain: true, track: [[0, 0.5, 28.5, 35, 970 hPa, 30 km], [20 h, 1.5, 30, 45, 955 hPa, 30 km]]}
  interval: 7 min
  ramp: 10 min
rivers:
  creek: {at: [0.9, 29.2], radius: 15 km, discharge: 2000 + t, tracers: {dye: 1}}
mixing: {every: 5 min, richardson: 5, bottom_richardson: 0.5, stirring: 1}
tracers:
  dye: {initial: sin(9 * lat)^2, diffusivity: 200, source: 1e-6 * cos(lat + t / 3000)}
  salt: {initial: {upper: 0, lower: 1}, buoyancy: -0.02}
smoothing: {every: 11 min, variables: [eta1, eta2, velocity]}
drifters:
  spill: {at: [0.3, 29], radius: 100 km, count: 200, diffusivity: 3000, windage: 0.03, duration: 1 h}
time: {duration: 2 h, scheme: split, max_speed: 0.5}
output:
  every: 25 min
  diagnostics_every: 10 min
  variables: [eta1, eta2, hv1, vorticity1, eta1_max, flood_depth_max, dye1, salt2, entrainment, drifter_passage]
  stations: {south: [0.3, 28.3], middle: [0.35, 29.2], north: [1, 29.4]}
  sections: {aslant: [[0.1, 28.2], [1.5, 30.2]]}
  means: {every: 1 h, variables: [eta1, eke1, dye1]}
