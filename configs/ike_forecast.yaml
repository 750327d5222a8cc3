title: Hurricane Ike, a day before landfall
# The grid and the relief are far too coarse to act on. docs/guide/forecast.md explains the steps.
grid: {lon: [-98, -84], lat: [22, 31], resolution: 0.125}
bathymetry: {elevation: {file: ../data/etopo5_gulf_of_mexico.nc}, subgrid: 3}
forcing:
  background_level: 0.25 m
  ramp: 12 h
  cyclone:
    track: {file: ../data/ike_2008_forecast.csv, issued: 2008-09-12 00:00, past: ../data/ike_2008_track.csv}
time: {scheme: split}
output:
  stations: {Galveston: [-94.71, 29.28], Sabine Pass: [-93.87, 29.68]}
ensemble: {members: 16, forecast: {}}
