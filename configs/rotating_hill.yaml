title: A pool turns as a solid body, and carries a hill of dye once round
# With f equal to minus the pool's angular velocity, the surface stays flat and the flow is steady. After a turn,
# any change in the dye is the error of its advection. docs/validation.md has the measured values.

parameters:
  omega: 2*pi/86400

grid: {nx: 110, ny: 110, dx: 100 m, origin: [-5.5 km, -5.5 km], f0: -7.2722052e-5}

bathymetry:
  depth: 0.5 * (1 - (x^2 + y^2) / 5400^2)

physics:
  dry_thickness: 0.1 mm

initial:
  u1: -omega * y
  v1: omega * x

tracers:
  dye: {initial: exp(-2.5 * (x^2 + (y - 2500)^2) / 1500^2)}

time:
  duration: 1 day
  max_speed: 0.4 m/s

output:
  every: 3 h
  variables: [dye1, h1, u1, v1]
