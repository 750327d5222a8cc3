title: A hurricane's surge floods the coast of the Gulf of Mexico
# For another storm, set the track, the period and the stations. The shipped relief is too coarse for bays and
# marshes. docs/guide/surge.md says where to get better, and how the model then compares with tide gauges.

grid:
  lon: [-98, -80]
  lat: [18, 31]
  resolution: 0.1

bathymetry:
  elevation: {file: ../data/etopo5_gulf_of_mexico.nc}
  sea_level: 0.15 m # mean sea level, as tide gauges count it, above the datum of coastal maps

physics:
  manning: "depth > 0 ? 0.02 : 0.05" # a smooth sea bed, and marsh or farmland
  smagorinsky: 0.2

forcing:
  background_level: 0.1 m # that mean is of 1983 to 2001, and the Gulf has since risen by about 5 mm a year
  ramp: 12 h
  cyclone:
    track: {file: ../data/ike_2008_track.csv}

time:
  start: 2008-09-10
  duration: 102 h
  scheme: split

output:
  every: 1 h # often enough for a nest
  variables: [eta1, eta1_max, flood_depth_max, u1, v1]
  stations:
    Galveston: [-94.71, 29.28]
    High Island: [-94.39, 29.49]
    Sabine Pass: [-93.87, 29.68]
