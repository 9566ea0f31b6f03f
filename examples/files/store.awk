# Prints a PGM image of a made-up store, 36 by 15 m in cells of 5 cm, as a robot would map it.
BEGIN {
    print "P2 720 300 255"
    for (y = 0; y < 300; y++) {
        for (x = 0; x < 720; x++) {
            wall = x < 4 || x >= 716 || y < 4 || y >= 296
            wall = wall || x >= 200 && x < 205 && (y < 40 || y >= 80 && y < 232 || y >= 242)
            shelf = x >= 260 && x < 660 && x % 70 >= 50 && y >= 4 + 45 * (int(x / 70) % 2)
            shelf = shelf && y < 250 + 46 * (int(x / 70) % 2) && (y < 140 || y >= 149)
            pillar = (x % 100 - 70) ^ 2 + (y % 100 - 50) ^ 2 < 60 && x < 200
            printf "%d ", wall || shelf || pillar ? 0 : 254
        }
        print ""
    }
}
