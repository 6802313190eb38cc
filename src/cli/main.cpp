#include "cli/dispatch.hpp"

int main(int argc, char** argv) { return rubynode::cli::dispatch(argc, argv); }
