title: A wave grows on the sloping interface between two opposed currents
# Phillips (1954): equal layers of thickness H flow at +U and -U along a channel. A wave grows at the rate
#   k U sqrt((2F - K^2) / (2F + K^2)),   F = f^2 / (g' H),   K^2 = k^2 + (pi / Ly)^2.
# The channel is one wavelength long, near the fastest-growing. docs/validation.md has the measured values.
# To watch the wave break into eddies, add --set time.duration=100days --set physics.viscosity=20

parameters:
  U: 0.1 # m/s
  f: 1.0e-4
  g_reduced: 9.81 * 4 / 1028
  seed: 0.1 m

grid: {nx: 48, ny: 32, dx: 5 km, f0: 1.0e-4}

bathymetry:
  depth: 500 m

layers:
  upper_thickness: 250 m
  density: [1024, 1028]

boundaries:
  west: periodic
  east: periodic

initial: # the slopes that balance the two currents, and a ripple on the interface
  eta1: -f * U * (y - Ly/2) / 9.81
  eta2: f * U * (y - Ly/2) * (1 + 1024/1028) / g_reduced + seed * cos(2*pi * x / Lx) * sin(pi * y / Ly)
  balance: geostrophic

time:
  duration: 36 days

output:
  every: 1 day
  variables: [v1, u1, eta1, eta2, vorticity1]
