#include "cli/json.hpp"

#include <gmpxx.h>
#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

#include <cmath>
#include <string>

#include "base/ascii.hpp"
#include "view/ruby_literals.hpp"
#include "view/transform.hpp"

namespace rubynode::cli {
namespace {

using internal::Encoding;
using internal::Literal;
using internal::NODE;
using internal::Symbol;

// Many readers of JSON keep numbers as doubles, which hold this many bits.
constexpr unsigned kExactBits = 53;

class JsonSink {
 public:
  JsonSink(rapidjson::StringBuffer& buffer, const internal::Source& source)
      : json_(buffer), source_(source) {}

  void begin_file() {
    begin_object("file");
    text(source_.file(), Encoding::kUtf8);
    string("encoding");
    string(source_.encoding().name());
    string("tree");
  }
  void end_file() { json_.EndObject(); }

  void begin_node(const NODE& node) {
    begin_object("type");
    string(name_of(node.type));
    string("range");
    json_.StartArray();
    json_.Uint(node.range.begin);
    json_.Uint(node.range.end);
    json_.EndArray();
  }
  void attribute(std::string_view name) { string(name); }
  void end_node() { json_.EndObject(); }

  void begin_list(const NODE& node) {
    begin_node(node);
    string("items");
    json_.StartArray();
  }
  void item() {}
  void end_list() {
    json_.EndArray();
    json_.EndObject();
  }

  void nil() { json_.Null(); }
  void empty() { json_.Bool(false); }
  void host(std::int64_t /*handle*/) { nil(); }

  void integer(std::int64_t value) {
    if (std::abs(value) >> kExactBits != 0) return big_integer(mpz_class(std::to_string(value)));
    json_.Int64(value);
  }

  void name(Symbol name) { text(name->text, name->encoding); }

  void symbol(Symbol symbol) {
    begin_object("symbol");
    name(symbol);
    json_.EndObject();
  }

  void table(const internal::LocalTable& table) {
    json_.StartArray();
    for (const Symbol local : table.names) local ? name(local) : nil();
    json_.EndArray();
  }

  void literal(const Literal& literal) {
    if (literal.imaginary) begin_object("imaginary");
    switch (literal.kind) {
      case Literal::Kind::string: text(literal.text, literal.encoding); break;
      case Literal::Kind::regexp: regexp(literal); break;
      case Literal::Kind::integer: big_integer(units_of(literal)); break;
      case Literal::Kind::real: real(literal.real()); break;
      case Literal::Kind::rational: rational(literal); break;
    }
    if (literal.imaginary) json_.EndObject();
  }

  void node(const NODE& node) {
    begin_object("line");
    json_.Int(source_.line(node.range.begin));
    string("column");
    json_.Uint(source_.char_column(node.range.begin) + 1);
    string("marks");
    json_.StartArray();
    for (const internal::MarkSchema& row : internal::mark_schemas()) {
      if (node.has(row.mark)) string(row.name);
    }
    json_.EndArray();
    json_.EndObject();
  }

 private:
  // The digits as an integer, whatever point is among them.
  static mpz_class units_of(const Literal& literal) {
    std::string digits(literal.text);
    std::erase(digits, '.');
    const mpz_class size(digits, literal.radix);
    return literal.negative ? -size : size;
  }

  // A key or a value, in valid UTF-8.
  void string(std::string_view text) {
    json_.String(text.empty() ? "" : text.data(), static_cast<rapidjson::SizeType>(text.size()));
  }

  void begin_object(std::string_view first_key) {
    json_.StartObject();
    string(first_key);
  }

  void text(std::string_view bytes, Encoding encoding) {
    if (internal::is_ascii(bytes) || (encoding == Encoding::kUtf8 && encoding.is_valid(bytes))) {
      return string(bytes);
    }
    constexpr std::string_view kDigits = "0123456789abcdef";
    std::string hex;
    for (const unsigned char byte : bytes) hex += {kDigits[byte / 16], kDigits[byte % 16]};
    begin_object("bytes");
    string(hex);
    string("encoding");
    string(encoding.name());
    json_.EndObject();
  }

  void regexp(const Literal& literal) {
    begin_object("regexp");
    text(literal.text, literal.encoding);
    string("options");
    string(internal::ruby_literals::regexp_letters(literal.regexp_options));
    json_.EndObject();
  }

  void big_integer(const mpz_class& value) {
    if (mpz_sizeinbase(value.get_mpz_t(), 2) <= kExactBits) {
      json_.Int64(static_cast<std::int64_t>(value.get_d()));
    } else {
      begin_object("integer");
      string(value.get_str());
      json_.EndObject();
    }
  }

  void real(double value) {
    begin_object("float");
    if (std::isfinite(value)) {
      json_.Double(value);
    } else {
      string(value < 0 ? "-Infinity" : "Infinity");
    }
    json_.EndObject();
  }

  void rational(const Literal& literal) {
    const std::size_t point = literal.text.find('.');
    mpq_class value(units_of(literal));
    mpz_ui_pow_ui(value.get_den_mpz_t(), 10,
                  point == std::string_view::npos ? 0 : literal.text.size() - point - 1);
    value.canonicalize();
    begin_object("rational");
    json_.StartArray();
    big_integer(value.get_num());
    big_integer(value.get_den());
    json_.EndArray();
    json_.EndObject();
  }

  rapidjson::Writer<rapidjson::StringBuffer> json_;
  const internal::Source& source_;
};

}  // namespace

void write_json(const internal::Document& document, TransformOptions options, const internal::Drain& drain) {
  rapidjson::StringBuffer buffer;
  const auto drain_buffer = [&] {
    drain({buffer.GetString(), buffer.GetSize()});
    buffer.Clear();
  };
  JsonSink sink(buffer, document.source);
  sink.begin_file();
  for (internal::Transform steps(document.root, options, sink); steps.step();) {
    if (buffer.GetSize() >= internal::kPieceSize) drain_buffer();
  }
  sink.end_file();
  buffer.Put('\n');
  drain_buffer();
}

}  // namespace rubynode::cli
