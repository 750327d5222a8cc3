title: A surge, a river and rain flood an estuary behind a storm barrier
# The relief is made up, and placed on the coast of Texas only to have a map projection. Its river is 60 m wide, and
# so narrower than a cell. docs/guide/flood-map.md makes the maps, with and without the barrier.

parameters:
  river_x: 304 km # the easting about which the river winds
  shore_y: 3231.5 km # the northing of the dunes
  peak: 6 h # of the surge

grid:
  nx: 72
  ny: 64
  dx: 100 m
  origin: [300400, 3230000]
  crs: EPSG:32615 # UTM zone 15N

bathymetry:
  # The sea bed; the river and its mouth; and dunes before a valley with hummocks.
  elevation: >-
    y < shore_y - 150 ? (y - shore_y + 150) / 250 - 0.5 :
    abs(x - river_x - 500 * sin((y - shore_y) / 550)) < 30 + 130 * exp((shore_y - y) / 500) ? -3 + (y - shore_y) / 2500 :
    0.5 + 1.5 * exp(-((y - shore_y) / 80)^2) + (y - shore_y) / 2500 + 0.25 * ((x - river_x) / 1000)^2
    + 0.2 * sin(x / 170 + 2 * sin(y / 310)) * sin(y / 230 + sin(x / 410))
  subgrid: 8
  levees:
    west dike: {points: [[300400, 3231500], [303800, 3231500]], crest: 4 m}
    gate: {points: [[303800, 3231500], [304200, 3231500]], crest: 4 m, closed: [3 h, 9 h]}
    east dike: {points: [[304200, 3231500], [307600, 3231500]], crest: 4 m}

physics:
  manning: "depth > 0 ? 0.025 : 0.05"
  infiltration: 4 mm/h

boundaries:
  south: level
  outside: {eta1: 3 * exp(-((t - peak) / 7200)^2)}

rivers:
  river: {at: [304285, 3236350], discharge: 30 + 120 * exp(-((t - peak - 3600) / 10800)^2)}

forcing:
  rain: 0.02 / 3600 * exp(-((t - peak) / 7200)^2) # 20 mm an hour at most, in m/s

time:
  duration: 12 h

output:
  every: 1 h
  stations:
    Sea: [304000, 3230500]
    Town: [304490, 3232400]
    Bridge: [303510, 3234100]
  sections:
    Mouth: [[303700, 3231500], [304300, 3231500]] # positive seaward
