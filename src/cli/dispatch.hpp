#pragma once

namespace rubynode::cli {

// Runs the command that the arguments name, and gives the exit status.
int dispatch(int argc, char** argv);

}  // namespace rubynode::cli
