/* fewest: exact fewest-moves search. base.h states the conventions that every call follows. */
#ifndef FEWEST_FEWEST_H
#define FEWEST_FEWEST_H

#include "fewest/array.h"
#include "fewest/base.h"
#include "fewest/distance.h"
#include "fewest/ladder.h"
#include "fewest/lock.h"
#include "fewest/paths.h"
#include "fewest/puzzle.h"
#include "fewest/route.h"
#include "fewest/search.h"
#include "fewest/solver.h"
#include "fewest/space.h"
#include "fewest/survey.h"
#include "fewest/tile.h"

#endif
