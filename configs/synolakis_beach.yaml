title: A solitary wave runs up a plane beach
# In 1 m of water, a wave of height H runs up to 2.831 sqrt(cot(slope)) H^(5/4) (Synolakis 1987).

parameters:
  H: 0.0185 # m
  k: 0.117792 # sqrt(3 H / 4), per metre
  crest: 38.3425 # 19.85 + acosh(sqrt(20)) / k, metres from the shore

grid: {nx: 850, ny: 3, dx: 0.1 m, dy: 1 km, origin: [-5 m, 0]} # nothing varies along y

bathymetry:
  depth: min(x / 19.85, 1)

physics:
  wet_dry: true
  dry_thickness: 0.1 mm

initial:
  eta1: H / cosh(k * (x - crest))^2
  u1: -sqrt(9.81) * H / cosh(k * (x - crest))^2

time:
  duration: 26 s
  max_speed: 1.25 m/s

output:
  every: 1 s
  variables: [eta1, eta1_max, u1]
