#include "unparse/places.hpp"

#include "unparse/printer.hpp"

namespace rubynode::internal {
namespace {

// Only the printer knows which nodes are expressions and what may stand in their places, so it is run to see.
class PlaceFinder final : public PrintObserver {
 public:
  PlaceFinder(Places& places, const std::function<bool(const NODE*)>& skips)
      : places_(places), skips_(skips) {}

  bool leaves_out(NODE* node, Place place) override {
    places_.emplace(node, place);
    return skips_ && skips_(node);
  }
  [[nodiscard]] bool needs_text() const override { return false; }

 private:
  Places& places_;
  const std::function<bool(const NODE*)>& skips_;
};

}  // namespace

Places places_of(const Document& document, const std::function<bool(const NODE*)>& skips) {
  Places places;
  PlaceFinder finder(places, skips);
  Printer(document, &finder).print_program();
  return places;
}

void add_places_inside(const Document& document, NODE* skipped, Places& places) {
  const std::function<bool(const NODE*)> is_inside = [skipped](const NODE* node) { return node != skipped; };
  PlaceFinder finder(places, is_inside);
  Printer(document, &finder).print(skipped, places.at(skipped));
}

}  // namespace rubynode::internal
