#!/bin/sh
# Remakes distance-field.png: the way through a field of round rocks and out of three broken rings.
set -eu
cd "$(dirname -- "$0")"

awk 'function ring(radius, gap) {
         turn = atan2(y - 135, x - 135) - gap
         return (reach - radius) ^ 2 < 9 && cos(turn) < cos(13 / radius)
     }
     function rock(left, top, radius) {
         return (x - left) ^ 2 + (y - top) ^ 2 < radius ^ 2
     }
     BEGIN {
         for (y = 0; y < 270; y++) {
             for (x = 0; x < 720; x++) {
                 reach = sqrt((x - 135) ^ 2 + (y - 135) ^ 2)
                 wall = ring(36, -0.7) || ring(72, 2.3) || ring(108, -1.1)
                 wall = wall || rock(315, 70, 34) || rock(300, 200, 24) || rock(390, 165, 42)
                 wall = wall || rock(440, 50, 22) || rock(655, 135, 36) || rock(605, 232, 16)
                 wall = wall || (x - 500) ^ 2 < 9 && y > 75 || (x - 570) ^ 2 < 9 && y < 190
                 printf "%d ", wall
             }
             print ""
         }
     }' |
    ../dev run route - --from 135,135 --to 40,690 --metric octile -o distance-field.png >/dev/null
