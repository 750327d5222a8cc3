title: Dense water spills from a bay, turns along the slope and entrains the water above it
# The slope of the DOME experiments, after the Denmark Strait. Restoring keeps the bay full of dense, dyed water,
# and empties the far sides. The dye's buoyancy makes the current lighter as it is diluted.
# docs/guide/mixing.md goes through it, and docs/validation.md has the measured values.

grid: {nx: 38, ny: 30, dx: 12.5 km, f0: 1.0e-4, origin: [-375 km, -275 km]}

bathymetry:
  depth: "y < 0 ? 600 - 0.01 * y : abs(x) < 50e3 ? 600 : -100"

layers:
  upper_thickness: 4000 m # under the bed, so that there is no dense water at first
  density: [1025, 1027]

physics:
  viscosity: 50
  quadratic_drag: 0.002

mixing:
  every: 25 min
  bottom_richardson: 0.25
  restoring_time: "y > 50e3 || x < -325e3 || y < -250e3 ? 3600 : 0"
  target: "y > 50e3 ? 3635 : 0" # 235 m above the bay's floor

tracers:
  dye: # the share of the bay's dense water
    initial: {upper: 0, lower: 1}
    source: {lower: "y > 50e3 ? 1 : 0"}
    decay:
      upper: "y > 50e3 || x < -325e3 || y < -250e3 ? 1 : 0"
      lower: "y > 50e3 ? 1 : 0"
    buoyancy: -0.0191 # the layers' reduced gravity

time:
  duration: 24 days
  step: 5 min # longer steps damp the eddies, and entrain less
  scheme: split

output:
  every: 1 day
  variables: [dye2, h2, u2, v2, entrainment]
  sections:
    sill: [[-50 km, 0], [50 km, 0]]
    100 km: [[-100 km, 0], [-100 km, -275 km]]
    200 km: [[-200 km, 0], [-200 km, -275 km]]
    300 km: [[-300 km, 0], [-300 km, -275 km]]
