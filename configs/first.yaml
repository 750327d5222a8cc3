title: A mound of water collapses, and its waves wrap around an island
grid: {nx: 240, ny: 160, dx: 1 km}
bathymetry:
  depth: 400 - 600 * exp(-((x - 150e3)^2 + (y - 90e3)^2) / 25e3^2)
layers: {upper_thickness: 100 m}
initial:
  eta1: exp(-((x - 70e3)^2 + (y - 70e3)^2) / 8e3^2)
time: {duration: 40 min}
