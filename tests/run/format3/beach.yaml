title: All that format 3 adds to a checkpoint
# The files beside this one hold its first 6 minutes, in which its step was halved.
grid: {nx: 40, ny: 3, dx: 100 m, dy: 1 km}
bathymetry: {elevation: (x - 2500) / 100}
physics: {wet_dry: true, manning: 0.025}
boundaries: {west: level, outside: {eta1: 5 * sin(t / 100)^2}}
forcing: {interval: 5 s}
time: {duration: 10 min, scheme: split, max_speed: 1 m/s}
output: {every: 2 min, variables: [eta1, eta1_max, speed1_max, flood_depth_max]}
