#pragma once

// All the typed views. views/view.hpp says what a view is.

#include "tree/views/assignments.hpp"
#include "tree/views/calls.hpp"
#include "tree/views/control.hpp"
#include "tree/views/definitions.hpp"
#include "tree/views/exceptions.hpp"
#include "tree/views/lists.hpp"
#include "tree/views/literals.hpp"
#include "tree/views/parameters.hpp"
#include "tree/views/patterns.hpp"
#include "tree/views/statements.hpp"
#include "tree/views/variables.hpp"
#include "tree/views/view.hpp"
