// US EPA, GHG Emission Factors Hub 2024 and 2025. Public domain.

/** The same in both editions: table, activity, unit, kg CO2, g CH4, g N2O, and MMBtu for one unit. */
export const EPA_FUELS = `
1 natural-gas MMBtu 53.06 1 0.1 -
1 natural-gas scf 0.05444 0.00103 0.0001 0.001026
1 diesel MMBtu 73.96 3 0.6 -
1 diesel gal 10.21 0.41 0.08 0.138
1 heating-oil MMBtu 73.96 3 0.6 -
1 heating-oil gal 10.21 0.41 0.08 0.138
1 petrol MMBtu 70.22 3 0.6 -
1 petrol gal 8.78 0.38 0.08 0.125
1 lpg MMBtu 61.71 3 0.6 -
1 lpg gal 5.68 0.28 0.06 0.092
1 gas-oil MMBtu 73.96 3 0.6 -
1 gas-oil gal 10.21 0.41 0.08 0.138
1 kerosene MMBtu 75.2 3 0.6 -
1 kerosene gal 10.15 0.41 0.08 0.135
1 fuel-oil MMBtu 75.1 3 0.6 -
1 fuel-oil gal 11.27 0.45 0.09 0.15
1 jet-fuel MMBtu 72.22 3 0.6 -
1 jet-fuel gal 9.75 0.41 0.08 0.135
1 aviation-gasoline MMBtu 69.25 3 0.6 -
1 aviation-gasoline gal 8.31 0.36 0.07 0.12
1 propane MMBtu 62.87 3 0.6 -
1 propane gal 5.72 0.27 0.05 0.091
1 butane MMBtu 64.77 3 0.6 -
1 butane gal 6.67 0.31 0.06 0.103
1 coal MMBtu 93.28 11 1.6 -
1 coal ton 2325 274 40 24.93
1 coking-coal MMBtu 93.9 11 1.6 -
1 coking-coal ton 2468 289 42 26.28
1 petroleum-coke MMBtu 102.41 32 4.2 -
1 petroleum-coke ton 3072 960 126 30
1 biodiesel MMBtu 73.84 1.1 0.11 -
1 biodiesel gal 9.45 0.14 0.01 0.128
1 ethanol MMBtu 68.44 1.1 0.11 -
1 ethanol gal 5.75 0.09 0.01 0.084
1 wood-logs MMBtu 93.8 7.2 3.6 -
1 wood-chips MMBtu 93.8 7.2 3.6 -
1 wood-pellets MMBtu 93.8 7.2 3.6 -
1 biogas MMBtu 52.07 3.2 0.63 -
1 biogas scf 0.034106 0.002096 0.000413 0.000655
2 diesel gal 10.21 - - -
2 petrol gal 8.78 - - -
2 lpg gal 5.68 - - -
2 lng gal 4.5 - - -
2 natural-gas scf 0.05444 - - -
2 gas-oil gal 10.21 - - -
2 fuel-oil gal 11.27 - - -
2 jet-fuel gal 9.75 - - -
2 aviation-gasoline gal 8.31 - - -
2 propane gal 5.68 - - -
2 biodiesel gal 9.45 - - -
2 ethanol gal 5.75 - - -
7 heat MMBtu 66.33 1.25 0.125 -
7 steam MMBtu 66.33 1.25 0.125 -
`;
