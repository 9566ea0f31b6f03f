/* fewest: exact fewest-moves search. base.h states the conventions that every call follows. */
#ifndef FEWEST_FEWEST_H
#define FEWEST_FEWEST_H

#include "fewest/array.h"
#include "fewest/base.h"
#include "fewest/search.h"

#endif
