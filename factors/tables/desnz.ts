// DESNZ, GHG Conversion Factors for Company Reporting. Contains public sector information licensed under the
// Open Government Licence v3.0.

/**
 * Editions, activity, unit, then kg CO2e in all and as CO2, CH4 and N2O, and kg of biogenic CO2. Energy is gross, but
 * net for bioenergy.
 */
export const DESNZ = `
2019 electricity kWh 0.2556 0.25358 0.00065 0.00137 - confirmed
2020 electricity kWh 0.23314 0.23104 0.00072 0.00138 - confirmed
2021 electricity kWh 0.21233 0.21016 0.0008 0.00137 0.1068678568 confirmed
2022 electricity kWh 0.19338 0.19121 0.0008 0.00137 0.1150692415 confirmed
2023 electricity kWh 0.2070742886 0.20496 0.000896 0.001218288591 0.1150692415 confirmed
2024 electricity kWh 0.20705 0.20493 0.0009 0.00122 0.11507 confirmed
2025 electricity kWh 0.177 0.17489 0.0009 0.00122 0.11507 confirmed
2026 electricity kWh 0.13096 0.12943 0.00067 0.00086 - unconfirmed
2019 heat kWh 0.17606 0.17447 0.00105 0.00055 - confirmed
2020 heat kWh 0.17261 0.17102 0.00103 0.00055 - confirmed
2021,2022 heat kWh 0.17073 0.16906 0.00109 0.00058 - confirmed
2023 heat kWh 0.1796465718 0.17791 0.0012208 0.000515771812 - confirmed
2024 heat kWh 0.17965 0.17791 0.00122 0.00052 - confirmed
2025 heat kWh 0.17529 0.17355 0.00122 0.00052 - confirmed
2026 heat kWh 0.17529 0.17355 0.00122 0.00052 - unconfirmed
2019 natural-gas kWh 0.18385 0.18351 0.00024 0.0001 - confirmed
2020 natural-gas kWh 0.18387 0.18352 0.00025 0.0001 - confirmed
2021 natural-gas kWh 0.18316 0.18282 0.00025 0.0001 - confirmed
2022 natural-gas kWh 0.18254 0.18219 0.00025 0.0001 - confirmed
2023 natural-gas kWh 0.1829289262 0.18256 0.00028 0.000088926175 - confirmed
2024 natural-gas kWh 0.1829 0.18253 0.00028 0.00009 - confirmed
2025 natural-gas kWh 0.18296 0.18259 0.00028 0.00009 - confirmed
2026 natural-gas kWh 0.18231 0.18194 0.00028 0.00009 - unconfirmed
2019 natural-gas m3 2.03053 2.0268 0.00267 0.00107 - confirmed
2020 natural-gas m3 2.02266 2.01888 0.00271 0.00107 - confirmed
2021 natural-gas m3 2.02135 2.01754 0.00274 0.00107 - confirmed
2022 natural-gas m3 2.01574 2.01193 0.00274 0.00107 - confirmed
2023 natural-gas m3 2.03839031 2.03437 0.0030688 0.000951510067 - confirmed
2024 natural-gas m3 2.04542 2.0414 0.00307 0.00095 - confirmed
2025 natural-gas m3 2.06672 2.0627 0.00307 0.00095 - confirmed
2026 natural-gas m3 2.02633 2.02231 0.00307 0.00095 - confirmed
2019 diesel kWh 0.24462 0.24137 0.00003 0.00322 0.0088 confirmed
2020 diesel kWh 0.24057 0.23724 0.00002 0.00331 0.01116 confirmed
2021 diesel kWh 0.23686 0.23335 0.00002 0.00349 0.01514 confirmed
2022 diesel kWh 0.24115 0.23764 0.00002 0.00349 0.01104 confirmed
2023 diesel kWh 0.2390759235 0.23595 0.0000224 0.00310352349 0.01 confirmed
2024 diesel kWh 0.23902 0.2359 0.00002 0.0031 0.02 confirmed
2025 diesel kWh 0.24411 0.24098 0.00002 0.0031 0.01 confirmed
2026 diesel kWh 0.2452 0.24207 0.00002 0.0031 - unconfirmed
2019 diesel L 2.59411 2.55956 0.0003 0.03425 0.0872 confirmed
2020 diesel L 2.54603 2.51072 0.00025 0.03506 0.11118 confirmed
2021 diesel L 2.51233 2.47507 0.00026 0.037 0.15117 confirmed
2022 diesel L 2.55784 2.52058 0.00026 0.037 0.1102 confirmed
2023 diesel L 2.512063885 2.47887 0.0002912 0.03290268456 0.14 confirmed
2024 diesel L 2.51279 2.4796 0.00029 0.0329 0.16 confirmed
2025 diesel L 2.57082 2.53763 0.00029 0.0329 0.14 confirmed
2026 diesel L 2.58354 2.55035 0.00029 0.0329 0.14 unconfirmed
2019 diesel t 3088.23 3047 0.36 40.86 103.86 confirmed
2020 diesel t 3028.61 2986.6 0.3 41.71 132.25 confirmed
2021 diesel t 2969.07 2925.03 0.31 43.73 178.66 confirmed
2022 diesel t 3032.89 2988.85 0.31 43.73 130.68 confirmed
2023 diesel t 3015.654616 2976.42 0.3472 38.88741611 163.82 confirmed
2024 diesel t 3014.09462 2974.86 0.3472 38.88742 194.5 confirmed
2025 diesel t 3087.94462 3048.71 0.3472 38.88742 163.17 confirmed
2026 diesel t 3104.16462 3064.93 0.3472 38.88742 - unconfirmed
2019 mineral-diesel L 2.68697 2.65242 0.0003 0.03425 - confirmed
2020 mineral-diesel L 2.68787 2.65242 0.00025 0.0352 - confirmed
2021 mineral-diesel L 2.70553 2.66807 0.00026 0.0372 - confirmed
2022 mineral-diesel L 2.6988 2.66134 0.00026 0.0372 - confirmed
2023 mineral-diesel L 2.659371737 2.626 0.0002912 0.03308053691 - confirmed
2024,2025,2026 mineral-diesel L 2.66155 2.62818 0.00029 0.03308 - confirmed
2019 petrol kWh 0.23373 0.23235 0.00072 0.00066 0.0078 confirmed
2020 petrol kWh 0.2292 0.22786 0.00071 0.00064 0.00765 confirmed
2021 petrol kWh 0.2298 0.22836 0.00075 0.00069 0.0075 confirmed
2022 petrol kWh 0.22719 0.22575 0.00075 0.00069 0.00919 confirmed
2023 petrol kWh 0.2216635906 0.22021 0.00084 0.000613590604 0.01 confirmed
2024 petrol kWh 0.22013 0.21868 0.00084 0.00061 0.01 confirmed
2025 petrol kWh 0.21956 0.21811 0.00084 0.00061 0.01 confirmed
2026 petrol kWh 0.21938 0.21793 0.00084 0.00061 - unconfirmed
2019 petrol L 2.20904 2.19585 0.00688 0.00631 0.0701 confirmed
2020 petrol L 2.16802 2.15532 0.00669 0.00601 0.06865 confirmed
2021 petrol L 2.19352 2.17972 0.0072 0.0066 0.06793 confirmed
2022 petrol L 2.16185 2.14805 0.0072 0.0066 0.08293 confirmed
2023 petrol L 2.097473128 2.08354 0.008064 0.005869127517 0.12 confirmed
2024 petrol L 2.0844 2.07047 0.00806 0.00587 0.13 confirmed
2025 petrol L 2.06916 2.05523 0.00806 0.00587 0.13 confirmed
2026 petrol L 2.075 2.06107 0.00806 0.00587 0.13 unconfirmed
2019 petrol t 2997.5 2979.53 9.37 8.6 95.16 confirmed
2020 petrol t 2942.05 2924.82 9.08 8.16 93.16 confirmed
2021 petrol t 2947.62 2929.08 9.68 8.87 91.28 confirmed
2022 petrol t 2903.08 2884.53 9.68 8.87 111.37 confirmed
2023 petrol t 2806.659352 2787.93 10.8416 7.887751678 145.26 confirmed
2024 petrol t 2778.52935 2759.8 10.8416 7.88775 171.77 confirmed
2025 petrol t 2772.97935 2754.25 10.8416 7.88775 177.88 confirmed
2026 petrol t 2765.46935 2746.74 10.8416 7.88775 - unconfirmed
2019 mineral-petrol L 2.31495 2.30176 0.00688 0.00631 - confirmed
2020 mineral-petrol L 2.31467 2.30176 0.0068 0.00611 - confirmed
2021 mineral-petrol L 2.33969 2.32567 0.00732 0.00671 - confirmed
2022 mineral-petrol L 2.3397 2.32567 0.00732 0.00671 - confirmed
2023 mineral-petrol L 2.345025346 2.33086 0.0081984 0.005966946309 - confirmed
2024,2026 mineral-petrol L 2.35372 2.33955 0.0082 0.00597 - confirmed
2025 mineral-petrol L 2.33984 2.32567 0.0082 0.00597 - confirmed
2019 lpg kWh 0.21447 0.21419 0.00014 0.00014 - confirmed
2020 lpg kWh 0.21448 0.21419 0.00016 0.00014 - confirmed
2021,2022 lpg kWh 0.21449 0.21419 0.00017 0.00013 - confirmed
2023 lpg kWh 0.214496004 0.21419 0.0001904 0.000115604027 - confirmed
2024,2025 lpg kWh 0.2145 0.21419 0.00019 0.00012 - confirmed
2026 lpg kWh 0.2145 0.21419 0.00019 0.00012 - unconfirmed
2019 lpg L 1.5226 1.5206 0.00101 0.00099 - confirmed
2020 lpg L 1.55537 1.55325 0.00113 0.00099 - confirmed
2021,2022 lpg L 1.55709 1.55491 0.00121 0.00097 - confirmed
2023 lpg L 1.557127784 1.55491 0.0013552 0.000862583893 - confirmed
2024,2025,2026 lpg L 1.55713 1.55491 0.00136 0.00086 - confirmed
2019 lpg t 2936.86 2933.01 1.94 1.91 - confirmed
2020 lpg t 2938.81 2934.82 2.14 1.86 - confirmed
2021,2022 lpg t 2939.29 2935.18 2.28 1.83 - confirmed
2023 lpg t 2939.360949 2935.18 2.5536 1.627348993 - confirmed
2024,2025 lpg t 2939.36095 2935.18 2.5536 1.62735 - confirmed
2026 lpg t 2939.36095 2935.18 2.5536 1.62735 - unconfirmed
2019 lng kWh 0.18443 0.18409 0.00024 0.0001 - confirmed
2020 lng kWh 0.18455 0.18421 0.00025 0.0001 - confirmed
2021 lng kWh 0.18438 0.18403 0.00025 0.0001 - confirmed
2022 lng kWh 0.18397 0.18362 0.00025 0.0001 - confirmed
2023 lng kWh 0.1843189262 0.18395 0.00028 0.000088926175 - confirmed
2024 lng kWh 0.18449 0.18412 0.00028 0.00009 - confirmed
2025 lng kWh 0.18494 0.18457 0.00028 0.00009 - confirmed
2026 lng kWh 0.18442 0.18405 0.00028 0.00009 - unconfirmed
2019 lng L 1.15387 1.15175 0.00151 0.0006 - confirmed
2020 lng L 1.15041 1.14827 0.00154 0.0006 - confirmed
2021 lng L 1.15623 1.15407 0.00156 0.00061 - confirmed
2022 lng L 1.158 1.15583 0.00156 0.00061 - confirmed
2023 lng L 1.16832965 1.16604 0.0017472 0.000542449664 - confirmed
2024 lng L 1.17216 1.16987 0.00175 0.00054 - confirmed
2025 lng L 1.17797 1.17568 0.00175 0.00054 - confirmed
2026 lng L 1.14791 1.14562 0.00175 0.00054 - unconfirmed
2019 lng t 2550.04 2545.37 3.34 1.34 - confirmed
2020 lng t 2542.41 2537.68 3.4 1.33 - confirmed
2021 lng t 2555.28 2550.49 3.44 1.34 - confirmed
2022 lng t 2559.17 2554.39 3.44 1.34 - confirmed
2023 lng t 2581.984411 2576.94 3.8528 1.191610738 - confirmed
2024 lng t 2590.46441 2585.42 3.8528 1.19161 - confirmed
2025 lng t 2603.30441 2598.26 3.8528 1.19161 - confirmed
2026 lng t 2536.85441 2531.81 3.8528 1.19161 - unconfirmed
2019 heating-oil kWh 0.24675 0.24553 0.00061 0.00061 - confirmed
2020 heating-oil kWh 0.24666 0.24544 0.00061 0.00061 - confirmed
2021,2022 heating-oil kWh 0.24677 0.24557 0.00059 0.00061 - confirmed
2023 heating-oil kWh 0.2467732497 0.24557 0.0006608 0.000542449664 - confirmed
2024,2025 heating-oil kWh 0.24677 0.24557 0.00066 0.00054 - confirmed
2026 heating-oil kWh 0.24677 0.24557 0.00066 0.00054 - unconfirmed
2019 heating-oil L 2.54042 2.52782 0.0063 0.0063 - confirmed
2020 heating-oil L 2.54039 2.52782 0.00627 0.0063 - confirmed
2021 heating-oil L 2.54014 2.52782 0.00602 0.00629 - confirmed
2022 heating-oil L 2.54013 2.52782 0.00602 0.00629 - confirmed
2023 heating-oil L 2.540155856 2.52782 0.0067424 0.005593456376 - confirmed
2024 heating-oil L 2.54015 2.52782 0.00674 0.00559 - confirmed
2025,2026 heating-oil L 2.54016 2.52782 0.00674 0.00559 - confirmed
2019 heating-oil t 3165.36 3149.67 7.85 7.84 - confirmed
2020 heating-oil t 3165.32 3149.67 7.81 7.85 - confirmed
2021,2022 heating-oil t 3165.01 3149.67 7.5 7.84 - confirmed
2023 heating-oil t 3165.041812 3149.67 8.4 6.971812081 - confirmed
2024,2025 heating-oil t 3165.04181 3149.67 8.4 6.97181 - confirmed
2026 heating-oil t 3165.04181 3149.67 8.4 6.97181 - unconfirmed
2019 gas-oil kWh 0.25676 0.25359 0.00027 0.0029 - confirmed
2020 gas-oil kWh 0.25672 0.25359 0.00026 0.00286 - confirmed
2021,2022 gas-oil kWh 0.25679 0.25359 0.00026 0.00294 - confirmed
2023 gas-oil kWh 0.2564956295 0.25359 0.0002912 0.00261442953 - confirmed
2024 gas-oil kWh 0.25649 0.25359 0.00029 0.00261 - confirmed
2025 gas-oil kWh 0.2565 0.25359 0.00029 0.00261 - confirmed
2026 gas-oil kWh 0.2565 0.25359 0.00029 0.00261 - unconfirmed
2019 gas-oil L 2.75821 2.72417 0.00293 0.03111 - confirmed
2020 gas-oil L 2.75776 2.72417 0.00282 0.03077 - confirmed
2021,2022 gas-oil L 2.75857 2.72417 0.00281 0.03159 - confirmed
2023 gas-oil L 2.755408979 2.72417 0.0031472 0.02809177852 - confirmed
2024,2025,2026 gas-oil L 2.75541 2.72417 0.00315 0.02809 - confirmed
2019 gas-oil t 3229.86 3190 3.43 36.43 - confirmed
2020 gas-oil t 3229.34 3190 3.31 36.03 - confirmed
2021,2022 gas-oil t 3230.28 3190 3.29 36.99 - confirmed
2023 gas-oil t 3226.578592 3190 3.6848 32.89379195 - confirmed
2024,2025 gas-oil t 3226.57859 3190 3.6848 32.89379 - confirmed
2026 gas-oil t 3226.57859 3190 3.6848 32.89379 - unconfirmed
2019 fuel-oil kWh 0.26782 0.26683 0.00035 0.00065 - confirmed
2020 fuel-oil kWh 0.26775 0.26675 0.00035 0.00065 - confirmed
2021 fuel-oil kWh 0.26815 0.26709 0.0004 0.00067 - confirmed
2022 fuel-oil kWh 0.26816 0.26709 0.0004 0.00067 - confirmed
2023 fuel-oil kWh 0.2681338054 0.26709 0.000448 0.000595805369 - confirmed
2024 fuel-oil kWh 0.26814 0.26709 0.00045 0.0006 - confirmed
2025 fuel-oil kWh 0.26813 0.26709 0.00045 0.0006 - confirmed
2026 fuel-oil kWh 0.26813 0.26709 0.00045 0.0006 - unconfirmed
2019 fuel-oil L 3.17966 3.16784 0.00411 0.00771 - confirmed
2020 fuel-oil L 3.18317 3.17133 0.00413 0.00771 - confirmed
2021 fuel-oil L 3.17522 3.16262 0.00473 0.00788 - confirmed
2022 fuel-oil L 3.17523 3.16262 0.00473 0.00788 - confirmed
2023 fuel-oil L 3.174924983 3.16262 0.0052976 0.00700738255 - confirmed
2024 fuel-oil L 3.17493 3.16262 0.0053 0.00701 - confirmed
2025,2026 fuel-oil L 3.17492 3.16262 0.0053 0.00701 - confirmed
2019 fuel-oil t 3217.82 3205.85 4.16 7.81 - confirmed
2020 fuel-oil t 3221.37 3209.38 4.18 7.81 - confirmed
2021,2022 fuel-oil t 3229.2 3216.38 4.81 8.01 - confirmed
2023 fuel-oil t 3228.890187 3216.38 5.3872 7.122986577 - confirmed
2024,2025 fuel-oil t 3228.89019 3216.38 5.3872 7.12299 - confirmed
2026 fuel-oil t 3228.89019 3216.38 5.3872 7.12299 - unconfirmed
2019 jet-fuel kWh 0.24776 0.24529 0.00015 0.00232 - confirmed
2020,2021,2022 jet-fuel kWh 0.24782 0.24535 0.00015 0.00232 - confirmed
2023 jet-fuel kWh 0.2475810872 0.24535 0.000168 0.002063087248 - confirmed
2024,2025 jet-fuel kWh 0.24758 0.24535 0.00017 0.00206 - confirmed
2026 jet-fuel kWh 0.24758 0.24535 0.00017 0.00206 - unconfirmed
2019 jet-fuel L 2.54306 2.51772 0.00152 0.02382 - confirmed
2020 jet-fuel L 2.5431 2.51772 0.00156 0.02382 - confirmed
2021,2022 jet-fuel L 2.54514 2.51973 0.00157 0.02384 - confirmed
2023 jet-fuel L 2.5426884 2.51973 0.0017584 0.0212 - confirmed
2024,2025 jet-fuel L 2.54269 2.51973 0.00176 0.0212 - confirmed
2026 jet-fuel L 2.54269 2.51973 0.00176 0.0212 - unconfirmed
2019 jet-fuel t 3181.37 3149.67 1.91 29.8 - confirmed
2020 jet-fuel t 3181.41 3149.67 1.95 29.8 - confirmed
2021,2022 jet-fuel t 3181.43 3149.67 1.96 29.8 - confirmed
2023,2024,2025 jet-fuel t 3178.3652 3149.67 2.1952 26.5 - confirmed
2026 jet-fuel t 3178.3652 3149.67 2.1952 26.5 - unconfirmed
2019 aviation-gasoline kWh 0.24455 0.23762 0.00467 0.00226 - confirmed
2020 aviation-gasoline kWh 0.24514 0.23822 0.00466 0.00227 - confirmed
2021,2022 aviation-gasoline kWh 0.24375 0.23878 0.00269 0.00228 - confirmed
2023 aviation-gasoline kWh 0.2438203168 0.23878 0.0030128 0.002027516779 - confirmed
2024,2025 aviation-gasoline kWh 0.24382 0.23878 0.00301 0.00203 - confirmed
2026 aviation-gasoline kWh 0.24382 0.23878 0.00301 0.00203 - unconfirmed
2019 aviation-gasoline L 2.29105 2.2261 0.04374 0.02121 - confirmed
2020 aviation-gasoline L 2.29082 2.2261 0.04351 0.02121 - confirmed
2021,2022 aviation-gasoline L 2.33048 2.28297 0.02576 0.02175 - confirmed
2023 aviation-gasoline L 2.331162643 2.28297 0.0288512 0.01934144295 - confirmed
2024,2025 aviation-gasoline L 2.33116 2.28297 0.02885 0.01934 - confirmed
2026 aviation-gasoline L 2.33116 2.28297 0.02885 0.01934 - unconfirmed
2019 aviation-gasoline t 3218.92 3127.67 61.46 29.8 - confirmed
2020 aviation-gasoline t 3218.6 3127.67 61.13 29.8 - confirmed
2021,2022 aviation-gasoline t 3192.76 3127.67 35.29 29.8 - confirmed
2023,2024,2025 aviation-gasoline t 3193.6948 3127.67 39.5248 26.5 - confirmed
2026 aviation-gasoline t 3193.6948 3127.67 39.5248 26.5 - unconfirmed
2021,2022 propane kWh 0.21411 0.21381 0.00016 0.00013 - confirmed
2023 propane kWh 0.214104804 0.21381 0.0001792 0.000115604027 - confirmed
2024 propane kWh 0.21411 0.21381 0.00018 0.00012 - confirmed
2025 propane kWh 0.2141 0.21381 0.00018 0.00012 - confirmed
2026 propane kWh 0.2141 0.21381 0.00018 0.00012 - unconfirmed
2021,2022 propane L 1.54354 1.5414 0.00119 0.00095 - confirmed
2023 propane L 1.543577599 1.5414 0.0013328 0.000844798658 - confirmed
2024 propane L 1.54357 1.5414 0.00133 0.00084 - confirmed
2025 propane L 1.54358 1.5414 0.00133 0.00084 - confirmed
2026 propane L 1.54358 1.5414 0.00133 0.00084 - unconfirmed
2021,2022 propane t 2997.55 2993.4 2.31 1.85 - confirmed
2023 propane t 2997.632334 2993.4 2.5872 1.645134228 - confirmed
2024,2025 propane t 2997.63233 2993.4 2.5872 1.64513 - confirmed
2026 propane t 2997.63233 2993.4 2.5872 1.64513 - unconfirmed
2021,2022 butane kWh 0.2224 0.2221 0.00017 0.00013 - confirmed
2023 butane kWh 0.222406004 0.2221 0.0001904 0.000115604027 - confirmed
2024,2025 butane kWh 0.22241 0.2221 0.00019 0.00012 - confirmed
2026 butane kWh 0.22241 0.2221 0.00019 0.00012 - unconfirmed
2021,2022 butane L 1.74529 1.74296 0.00129 0.00104 - confirmed
2023 butane L 1.745329632 1.74296 0.0014448 0.000924832215 - confirmed
2024 butane L 1.74532 1.74296 0.00144 0.00092 - confirmed
2025 butane L 1.74533 1.74296 0.00144 0.00092 - confirmed
2026 butane L 1.74533 1.74296 0.00144 0.00092 - unconfirmed
2021,2022 butane t 3033.32 3029.26 2.25 1.8 - confirmed
2023 butane t 3033.380671 3029.26 2.52 1.600671141 - confirmed
2024,2025 butane t 3033.38067 3029.26 2.52 1.60067 - confirmed
2026 butane t 3033.38067 3029.26 2.52 1.60067 - unconfirmed
2019 cng kWh 0.18385 0.18351 0.00024 0.0001 - confirmed
2020 cng kWh 0.18387 0.18352 0.00025 0.0001 - confirmed
2021 cng kWh 0.18316 0.18282 0.00025 0.0001 - confirmed
2022 cng kWh 0.18254 0.18219 0.00025 0.0001 - confirmed
2023 cng kWh 0.1829289262 0.18256 0.00028 0.000088926175 - confirmed
2024 cng kWh 0.1829 0.18253 0.00028 0.00009 - confirmed
2025 cng kWh 0.18296 0.18259 0.00028 0.00009 - confirmed
2026 cng kWh 0.18231 0.18194 0.00028 0.00009 - unconfirmed
2019 cng t 2542.04 2537.36 3.34 1.34 - confirmed
2020 cng t 2533 2528.26 3.4 1.33 - confirmed
2021 cng t 2538.48 2533.69 3.44 1.34 - confirmed
2022 cng t 2539.25 2534.47 3.44 1.34 - confirmed
2023 cng t 2562.574411 2557.53 3.8528 1.191610738 - confirmed
2024 cng t 2568.16441 2563.12 3.8528 1.19161 - confirmed
2025 cng t 2575.46441 2570.42 3.8528 1.19161 - confirmed
2026 cng t 2507.72441 2502.68 3.8528 1.19161 - unconfirmed
2019 coal kWh 0.33183 0.32835 0.00093 0.00256 - confirmed
2020 coal kWh 0.3204 0.31697 0.0013 0.00213 - confirmed
2021 coal kWh 0.32361 0.32013 0.00092 0.00256 - confirmed
2022 coal kWh 0.32463 0.32115 0.00092 0.00256 - confirmed
2023 coal kWh 0.3226169101 0.31931 0.0010304 0.002276510067 - confirmed
2024 coal kWh 0.32302 0.31971 0.00103 0.00228 - confirmed
2025 coal kWh 0.32246 0.31915 0.00103 0.00228 - confirmed
2026 coal kWh 0.32512 0.32181 0.00103 0.00228 - unconfirmed
2019 coal t 2464.95 2439.07 6.89 18.99 - confirmed
2020 coal t 2380.01 2354.55 9.66 15.8 - confirmed
2021 coal t 2403.84 2377.98 6.82 19.04 - confirmed
2022 coal t 2411.43 2385.57 6.82 19.04 - confirmed
2023 coal t 2396.479944 2371.91 7.6384 16.93154362 - confirmed
2024 coal t 2399.43994 2374.87 7.6384 16.93154 - confirmed
2025 coal t 2395.28994 2370.72 7.6384 16.93154 - confirmed
2026 coal t 2415.03994 2390.47 7.6384 16.93154 - confirmed
2019 coking-coal kWh 0.34998 0.34764 0.00084 0.00151 - confirmed
2020 coking-coal kWh 0.3644 0.36201 0.00085 0.00153 - confirmed
2021,2022 coking-coal kWh 0.35797 0.35559 0.00085 0.00153 - confirmed
2023 coking-coal kWh 0.3579025705 0.35559 0.000952 0.00136057047 - confirmed
2024,2025 coking-coal kWh 0.3579 0.35559 0.00095 0.00136 - confirmed
2026 coking-coal kWh 0.3579 0.35559 0.00095 0.00136 - unconfirmed
2019 coking-coal t 3094.6 3073.83 7.45 13.32 - confirmed
2020 coking-coal t 3222.04 3200.96 7.56 13.52 - confirmed
2021,2022 coking-coal t 3165.24 3144.16 7.56 13.52 - confirmed
2023 coking-coal t 3164.650019 3144.16 8.4672 12.02281879 - confirmed
2024,2025 coking-coal t 3164.65002 3144.16 8.4672 12.02282 - confirmed
2026 coking-coal t 3164.65002 3144.16 8.4672 12.02282 - unconfirmed
2019 petroleum-coke kWh 0.34165 0.34068 0.0003 0.00067 - confirmed
2020 petroleum-coke kWh 0.34206 0.34109 0.00031 0.00065 - confirmed
2021 petroleum-coke kWh 0.34096 0.33997 0.00034 0.00064 - confirmed
2022 petroleum-coke kWh 0.34095 0.33997 0.00034 0.00064 - confirmed
2023 petroleum-coke kWh 0.3409199275 0.33997 0.0003808 0.000569127517 - confirmed
2024,2025 petroleum-coke kWh 0.34092 0.33997 0.00038 0.00057 - confirmed
2026 petroleum-coke kWh 0.34092 0.33997 0.00038 0.00057 - unconfirmed
2019 petroleum-coke t 3393.76 3384.12 3.02 6.62 - confirmed
2020 petroleum-coke t 3397.79 3388.18 3.1 6.5 - confirmed
2021 petroleum-coke t 3386.86 3377.05 3.42 6.4 - confirmed
2022 petroleum-coke t 3386.87 3377.05 3.42 6.4 - confirmed
2023 petroleum-coke t 3386.571675 3377.05 3.8304 5.691275168 - confirmed
2024,2025 petroleum-coke t 3386.57168 3377.05 3.8304 5.69128 - confirmed
2026 petroleum-coke t 3386.57168 3377.05 3.8304 5.69128 - unconfirmed
2019 biodiesel GJ 0.96015 - - - 75.3 confirmed
2020 biodiesel GJ 5.00797 - - - 71.32 confirmed
2021,2022 biodiesel GJ 5.05961 - - - 71.32 confirmed
2023,2024,2025 biodiesel GJ 5.05961 - - - 72.16 confirmed
2019 biodiesel L 0.03178 - - - 2.49 confirmed
2020 biodiesel L 0.1658 - - - 2.36 confirmed
2021,2022 biodiesel L 0.16751 - - - 2.36 confirmed
2023,2024,2025 biodiesel L 0.16751 - - - 2.39 confirmed
2019 biodiesel kg 0.03572 - - - 2.8 confirmed
2020 biodiesel kg 0.1863 - - - 2.65 confirmed
2021,2022 biodiesel kg 0.18822 - - - 2.65 confirmed
2023,2024,2025 biodiesel kg 0.18822 - - - 2.68 confirmed
2021,2023,2024,2025 hvo GJ 1.03677 - - - 70.83 confirmed
2022 hvo GJ 1.03677 - - - 72.1 confirmed
2021,2023,2024,2025 hvo L 0.03558 - - - 2.43 confirmed
2022 hvo L 0.03558 - - - 2.47 confirmed
2021,2023,2024,2025 hvo kg 0.04562 - - - 3.12 confirmed
2022 hvo kg 0.04562 - - - 3.17 confirmed
2019 ethanol GJ 0.40148 - - - 71.6 confirmed
2020 ethanol GJ 0.39328 - - - 71.6 confirmed
2021,2022 ethanol GJ 0.42339 - - - 71.6 confirmed
2023,2024,2025 ethanol GJ 0.42339 - - - 71.37 confirmed
2019 ethanol L 0.00855 - - - 1.52 confirmed
2020 ethanol L 0.00837 - - - 1.52 confirmed
2021,2022,2023,2024,2025 ethanol L 0.00901 - - - 1.52 confirmed
2019 ethanol kg 0.01076 - - - 1.92 confirmed
2020 ethanol kg 0.01054 - - - 1.92 confirmed
2021,2022 ethanol kg 0.01135 - - - 1.92 confirmed
2023,2024,2025 ethanol kg 0.01135 - - - 1.91 confirmed
2019 biomethane GJ 0.10433 - - - 55.28 confirmed
2020 biomethane GJ 0.10574 - - - 55.28 confirmed
2021,2022,2023,2024,2025 biomethane GJ 0.10625 - - - 55.28 confirmed
2019 biomethane kg 0.00511 - - - 2.71 confirmed
2020 biomethane kg 0.00518 - - - 2.71 confirmed
2021,2022,2023,2024,2025 biomethane kg 0.00521 - - - 2.71 confirmed
2019,2020 biogas kWh 0.00021 - - - 0.1990205099 confirmed
2021,2022,2023 biogas kWh 0.00022 - - - 0.1990205099 confirmed
2024 biogas kWh 0.00023 - - - 0.19902 confirmed
2025 biogas kWh 0.00022 - - - 0.19902 confirmed
2019 biogas t 1.14837 - - - 1105.6695 confirmed
2020 biogas t 1.19115 - - - 1105.6695 confirmed
2021 biogas t 1.21518 - - - 1105.6695 confirmed
2022 biogas t 1.21919 - - - 1105.6695 confirmed
2023 biogas t 1.23595 - - - 1105.6695 confirmed
2024 biogas t 1.26431 - - - 1105.6695 confirmed
2025 biogas t 1.24314 - - - 1105.6695 confirmed
2019 wood-logs kWh 0.01563 - - - 0.35149 confirmed
2020 wood-logs kWh 0.01545 - - - 0.35149 confirmed
2021 wood-logs kWh 0.01513 - - - 0.35149 confirmed
2022 wood-logs kWh 0.01053 - - - 0.35149 confirmed
2023 wood-logs kWh 0.01074 - - - 0.35 confirmed
2024 wood-logs kWh 0.01132 - - - 0.35 confirmed
2025 wood-logs kWh 0.0115 - - - 0.35 confirmed
2019 wood-logs t 63.84683 - - - 1436.19 confirmed
2020 wood-logs t 63.11534 - - - 1436.23 confirmed
2021 wood-logs t 61.81736 - - - 1436.23 confirmed
2022 wood-logs t 43.03576 - - - 1436.23 confirmed
2023 wood-logs t 43.89327 - - - 1436.23 confirmed
2024 wood-logs t 46.25524 - - - 1436.23 confirmed
2025 wood-logs t 46.98508 - - - 1436.23 confirmed
2019 wood-chips kWh 0.01563 - - - 0.35357 confirmed
2020 wood-chips kWh 0.01545 - - - 0.35357 confirmed
2021 wood-chips kWh 0.01513 - - - 0.35357 confirmed
2022 wood-chips kWh 0.01053 - - - 0.35357 confirmed
2023 wood-chips kWh 0.01074 - - - 0.35 confirmed
2024 wood-chips kWh 0.01132 - - - 0.35 confirmed
2025 wood-chips kWh 0.0115 - - - 0.35 confirmed
2019 wood-chips t 59.02902 - - - 1335.71 confirmed
2020 wood-chips t 58.35272 - - - 1335.71 confirmed
2021 wood-chips t 57.15269 - - - 1335.71 confirmed
2022 wood-chips t 39.78833 - - - 1335.71 confirmed
2023 wood-chips t 40.58114 - - - 1335.71 confirmed
2024 wood-chips t 42.76487 - - - 1335.71 confirmed
2025 wood-chips t 43.43964 - - - 1335.71 confirmed
2019 wood-pellets kWh 0.01563 - - - 0.34941 confirmed
2020 wood-pellets kWh 0.01545 - - - 0.34941 confirmed
2021 wood-pellets kWh 0.01513 - - - 0.34941 confirmed
2022 wood-pellets kWh 0.01053 - - - 0.34941 confirmed
2023 wood-pellets kWh 0.01074 - - - 0.35 confirmed
2024 wood-pellets kWh 0.01132 - - - 0.35 confirmed
2025 wood-pellets kWh 0.0115 - - - 0.35 confirmed
2019 wood-pellets t 73.13523 - - - 1635.44 confirmed
2020 wood-pellets t 72.29731 - - - 1635.44 confirmed
2021 wood-pellets t 72.61754 - - - 1677.18 confirmed
2022 wood-pellets t 50.55459 - - - 1677.18 confirmed
2023 wood-pellets t 51.56192 - - - 1677.18 confirmed
2024 wood-pellets t 54.33654 - - - 1677.18 confirmed
2025 wood-pellets t 55.19389 - - - 1677.18 confirmed
`;

/** From the 2025 edition: the gas, then kg CO2e per kg for its Kyoto gases and for the others. */
export const REFRIGERANTS = `
r744 1 -
r23 12400 -
r32 677 -
r41 116 -
r125 3170 -
r134 1120 -
r134a 1300 -
r143 328 -
r143a 4800 -
r152a 138 -
r227ea 3350 -
r236fa 8060 -
r245fa 858 -
r14 6630 -
r116 11100 -
r218 8900 -
r318 9540 -
sf6 23500 -
r152 16 -
r161 4 -
r236cb 1210 -
r236ea 1330 -
r245ca 716 -
r365mfc 804 -
r401a 18 1112
r401b 15 1221
r401c 21 855
r402a 1902 669
r402b 1205 1056
r403a 1780 1320
r403b 3471 986
r404a 3943 -
r405a 3920 901
r406a 0 1780
r407a 1923 -
r407b 2547 -
r407c 1624 -
r407d 1487 -
r407e 1425 -
r407f 1674 -
r408a 2430 827
r409a 0 1485
r409b 0 1474
r410a 1924 -
r410b 2048 -
r411a 15 1540
r411b 4 1654
r412a 445 1727
r413a 1945 -
r414a 0 1375
r414b 0 1274
r415a 25 1443
r415b 104 440
r416a 767 208
r417a 2127 -
r417b 2742 -
r417c 1643 -
r418a 3 1690
r419a 2688 -
r419b 2161 -
r420a 1144 238
r421a 2385 -
r421b 2890 -
r422a 2847 -
r422b 2290 -
r422c 2794 -
r422d 2473 -
r422e 2350 -
r423a 2274 -
r424a 2212 -
r425a 1431 -
r426a 1371 -
r427a 2024 -
r428a 3417 -
r429a 13.8 1.5
r430a 105 1
r431a 40 -
r432a 0 1.8
r433a 0 0.64
r433b 0 0.16
r433c 0 0.55
r434a 3075 -
r435a 27.6 0.8
r436a 0 1.35
r436b 0 1.47
r437a 1639 -
r438a 2059 -
r439a 1828 -
r440a 156 -
r441a 0 0.23
r442a 1754 -
r443a 0 1
r444a 88 1
r445a 117 1
r500 36 7528
r501 0 3870
r502 0 4786
r503 4972 8326
r504 326 3973
r505 0 7956
r506 0 3857
r507a 3985 -
r508a 11607 -
r508b 11698 -
r509a 4984 774
r510a 0 1.24
r511a 6.9 0.1
r512a 196 -
r11 0 4660
r12 0 10200
r13 0 13900
r113 0 5820
r114 0 8590
r115 0 7670
r22 0 1760
r123 0 79
r124 0 527
r141b 0 782
r142b 0 1980
r225ca 0 127
r225cb 0 525
r21 0 148
r290 0 0.06
r600a 0 3
r600 0 0.006
r601 0 5
r601a 0 5
r170 0 0.437
r1270 0 2
r1234yf 0 1
r1234ze 0 1
`;
