title: Ike's surge in the bays of Texas, nested in gulf_surge
# Run gulf_surge.yaml first. The shipped relief is far coarser than this grid. docs/guide/surge.md has the commands for
# better relief and the tide, and the errors at tide gauges.

grid:
  lon: [-98, -92]
  lat: [25.5, 30.5]
  resolution: 30 arcsec

bathymetry: # as in the parent
  elevation: {file: ../data/etopo5_gulf_of_mexico.nc}
  sea_level: 0.15 m

physics:
  manning: "depth > 0 ? 0.016 : 0.05" # this shelf is smooth mud
  smagorinsky: 0.2

boundaries:
  parent: gulf_surge.nc

time:
  start: 2008-09-10
  duration: 102 h
  scheme: split

output:
  every: 6 h
  variables: [eta1, eta1_max, flood_depth_max]
  stations:
    Galveston: [-94.71, 29.28]
    Morgans Point: [-94.98, 29.68]
    Sabine Pass: [-93.87, 29.68]
