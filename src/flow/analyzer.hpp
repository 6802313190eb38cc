#pragma once

#include <functional>
#include <string>
#include <vector>

#include "flow/graph.hpp"
#include "flow/passes.hpp"
#include "flow/planner.hpp"
#include "flow/survey.hpp"

namespace rubynode::internal::flow {

// Analyses the scopes of one document, which must outlive it and stay as it is.
class Analyzer {
 public:
  Analyzer(const Document& document, Survey survey, Assumptions assumptions)
      : document_(document), survey_(survey), planner_(document, survey, assumptions) {}

  // `root` is a method, a class, a module or a singleton class; null is the program.
  Family analyze(NODE* root);

  // The program and each scope in it, in the order of the text, with names such as "A::B#c" and "<class:B>".
  void each_family(const std::function<void(const Family&, const std::string& name)>& visit);

 private:
  void build_graphs(Family& family, NODE* root);
  void number(Family& family);

  const Document& document_;
  Survey survey_;
  Planner planner_;
  Resolver resolver_;
  // By the index of a name: its next number.
  std::vector<Index> numbers_;
};

}  // namespace rubynode::internal::flow
