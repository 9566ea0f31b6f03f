# Prints an ESRI grid of a made-up valley, 36 by 18 km, with the seconds that a metre takes to travel.
BEGIN {
    print "ncols 720\nnrows 360\nxllcorner 400000\nyllcorner 5100000\ncellsize 50\nNODATA_value -9999"
    for (y = 0; y < 360; y++) {
        for (x = 0; x < 720; x++) {
            forest = sin(x / 47 + sin(y / 31)) + sin(y / 39 + sin(x / 71)) > 0.6
            river = (y - 210 - 45 * sin(x / 80) - 12 * sin(x / 23)) ^ 2 < 12
            lake = (x - 400) ^ 2 / 4 + (y - 165 - 9 * sin(x / 19)) ^ 2 < 900
            road = (y - 75 - 25 * sin(x / 110)) ^ 2 < 3 || (x - 150 - y / 4) ^ 2 < 2 ||
                   (x - 600 - 20 * sin(y / 60)) ^ 2 < 2
            printf "%s ", road ? 0.25 : river || lake ? -9999 : forest ? 2 : 1
        }
        print ""
    }
}
