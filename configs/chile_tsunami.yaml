title: The Chilean earthquake of 2010 sends a tsunami across the Pacific
# The shipped relief is coarse. docs/guide/tsunamis.md has the run on a finer one, beside the buoy's record.

grid:
  lon: [-100, -68]
  lat: [-48, -10]
  resolution: 1/12

bathymetry:
  elevation: {file: ../data/etopo20_world.nc}

earthquake: # an early estimate by the US Geological Survey
  position: top_centre
  faults:
    - {lon: -72.668, lat: -35.826, depth: 35 km, strike: 16, dip: 14, rake: 104, slip: 15 m, length: 450 km, width: 100 km}

time:
  start: 2010-02-27T06:34:14
  duration: 5 h

output:
  every: 15 min
  variables: [eta1, eta1_max, arrival_time]
  stations:
    DART 32412: [86.392W, 17.975S]
