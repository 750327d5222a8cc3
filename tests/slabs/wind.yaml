title: Writes the torus's wind, on a coarser grid
grid: {nx: 7, ny: 120, dx: 30 km, dy: 70 km}
bathymetry: {depth: 10}
forcing: {tau_x: 0.2 * sin(x / 5e4 + y / 3e5 + t / 9000), ramp: 0}
time: {duration: 15 h}
output: {every: 3 h, variables: [tau_x]}
