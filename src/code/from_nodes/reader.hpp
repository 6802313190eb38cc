#pragma once

#include <memory>

#include "code/model/object.hpp"

// From NODEs to objects. Each of these throws std::invalid_argument if the document has errors.
namespace rubynode::internal::code {

Object& read_program(Forest& forest, std::shared_ptr<Document> document, Reading reading = Reading::modelled);
// The Program, or its statement if it has only one.
Object& read_statements(Forest& forest, std::shared_ptr<Document> document,
                        Reading reading = Reading::modelled);
// Any node that means something alone. A body of one statement gives that statement.
Object& read_node(Forest& forest, std::shared_ptr<Document> document, NODE* node);
// The Block of an `iter`, without its call.
Object& read_block(Forest& forest, std::shared_ptr<Document> document, NODE* iter);

// Reads the object's children, and no deeper than it must.
void expand(Object& object);

}  // namespace rubynode::internal::code
