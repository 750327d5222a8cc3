title: A hurricane like Eloise (1975) mixes cold water up to the surface
# The shear under the storm deepens the mixed layer into the thermocline. On the right the wind turns with the
# inertial current, so the sea cools most there. A buoy on Eloise's track cooled by 2 °C (Price 1981).
# docs/guide/mixing.md goes through it, and docs/validation.md has the measured values.

grid: {nx: 80, ny: 52, dx: 15 km, f0: 6.73e-5, origin: [0, -390 km]}

bathymetry:
  depth: 2000 m

layers:
  upper_thickness: 8 m # with the lapse below, fitted to September's climatology at 88°W 27.5°N
  density: [1023, 1025]

physics:
  viscosity: 100

boundaries: {west: open, east: open, south: open, north: open, sponge_width: 6}

forcing:
  ramp: 3 h
  cyclone:
    track: # due east at 8.5 m/s; the radius is assumed
      # time, x, y, maximum wind, central pressure, radius of maximum wind
      - [0 h, 0 km, 0 km, 95 kt, 968 hPa, 40 km]
      - [60 h, 1836 km, 0 km, 95 kt, 968 hPa, 40 km]

tracers:
  temperature:
    initial: 29
    units: degC
    lapse: 0.08 # °C a metre, under the mixed layer
    buoyancy: 0.00294 # gravity times the thermal expansion

time:
  duration: 54 h
  scheme: split

output:
  every: 2 h
  variables: [temperature1, h1, entrainment, eta1, u1, v1]
