title: Hurricane Ike (2008) drives a storm surge across the Gulf of Mexico
# There are no tides or waves, and the relief is coarse, so the surge is lower than the levels reported at the
# time. docs/guide/surge.md has better hindcasts.

grid:
  lon: [-98, -80]
  lat: [18, 31]
  resolution: 0.1

bathymetry:
  elevation: {file: ../data/etopo5_gulf_of_mexico.nc}

layers:
  upper_thickness: 60 m
  density: [1023, 1027]

physics:
  max_flood_height: 20 m # higher land is not computed
  viscosity: 200

forcing:
  ramp: 12 h
  cyclone:
    track: # the National Hurricane Center's best track for AL09 2008
      # time, longitude, latitude, maximum wind, central pressure, radius of maximum wind
      - [0 h, -84.0, 23.1, 65 kt, 968 hPa, 15 nmi]
      - [6 h, -84.6, 23.4, 70 kt, 964 hPa, 15 nmi]
      - [12 h, -85.2, 23.8, 80 kt, 959 hPa, 10 nmi]
      - [18 h, -85.8, 24.2, 85 kt, 958 hPa, 10 nmi]
      - [24 h, -86.4, 24.7, 85 kt, 944 hPa, 10 nmi]
      - [30 h, -87.1, 25.1, 85 kt, 945 hPa, 10 nmi]
      - [36 h, -88.0, 25.5, 85 kt, 946 hPa, 10 nmi]
      - [42 h, -88.9, 25.8, 85 kt, 952 hPa, 60 nmi]
      - [48 h, -90.0, 26.1, 85 kt, 954 hPa, 80 nmi]
      - [54 h, -91.1, 26.4, 90 kt, 954 hPa, 50 nmi]
      - [60 h, -92.2, 26.9, 95 kt, 954 hPa, 50 nmi]
      - [66 h, -93.2, 27.5, 95 kt, 954 hPa, 50 nmi]
      - [72 h, -94.0, 28.3, 95 kt, 952 hPa, 40 nmi]
      - [78 h, -94.6, 29.1, 95 kt, 951 hPa, 30 nmi]
      - [84 h, -95.2, 30.3, 85 kt, 959 hPa, 30 nmi]
      - [90 h, -95.3, 31.7, 50 kt, 974 hPa, 40 nmi]
      - [96 h, -94.9, 33.5, 35 kt, 980 hPa, 50 nmi]
      - [102 h, -93.7, 35.5, 35 kt, 985 hPa, 50 nmi]

tracers:
  temperature: # temperature1 shows the cold wake
    initial: {upper: 29, lower: 24} # the lower value is that just under the interface
    units: degC
    lapse: 0.08 # °C a metre, from there down

smoothing: # takes grid-scale noise out of the wake
  every: 1 h
  variables: [eta1, eta2]

time:
  start: 2008-09-10T00:00:00
  duration: 102 h
  scheme: split

output:
  every: 6 h
  variables: [eta1, eta1_max, flood_depth_max, eta2, temperature1, u1, v1, u2, v2]
  diagnostics_every: 10 min
  stations:
    Galveston: [-94.71, 29.28]
    High Island: [-94.39, 29.49]
    Sabine Pass: [-93.87, 29.68]
