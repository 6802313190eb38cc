# Migrations that Ruby projects really make. Try them with `rubynode lint --rules cookbook.yml --diff`, and copy
# those that suit yours. A pattern knows names, not classes, so read the diff. See lint.md.
rules:
  # Ruby and its library

  - id: exists
    message: Ruby 3.2 removed exists?
    severity: error
    patterns:
      - pattern: File.exists?($PATH)
        fix: File.exist?($PATH)
      - pattern: Dir.exists?($PATH)
        fix: Dir.exist?($PATH)
    examples:
      - bad: load path if File.exists? path
        fixed: load path if File.exist? path
        good: User.exists?(id)

  - id: uri-escape
    message: Ruby 3.0 removed URI.escape and URI.unescape
    severity: error
    patterns:
      - pattern: URI.escape(*$ARGS)
        fix: URI::DEFAULT_PARSER.escape(*$ARGS)
      - pattern: URI.unescape($TEXT)
        fix: URI::DEFAULT_PARSER.unescape($TEXT)
    examples:
      - bad: get URI.escape(url)
        fixed: get URI::DEFAULT_PARSER.escape(url)

  - id: big-decimal
    message: Ruby 2.7 removed BigDecimal.new
    severity: error
    pattern: BigDecimal.new(*$ARGS)
    fix: BigDecimal(*$ARGS)
    examples:
      - bad: BigDecimal.new("1.5", 2)
        fixed: BigDecimal("1.5", 2)

  - id: erb-keywords
    message: ERB.new takes its trim mode as a keyword
    pattern: ERB.new($TEXT, nil, $MODE)
    fix: "ERB.new($TEXT, trim_mode: $MODE)"
    examples:
      - bad: ERB.new(page, nil, "-").result
        fixed: 'ERB.new(page, trim_mode: "-").result'

  - id: safe-load-keywords
    message: Psych 4 takes the permitted classes as a keyword
    severity: error
    pattern: YAML.safe_load($TEXT, $CLASSES)
    where: {CLASSES: {kind: ArrayExpr}}
    fix: "YAML.safe_load($TEXT, permitted_classes: $CLASSES)"
    examples:
      - bad: YAML.safe_load(text, [Symbol])
        fixed: "YAML.safe_load(text, permitted_classes: [Symbol])"
        good: YAML.safe_load(text, options)

  - id: flat-map
    message: Use flat_map
    patterns:
      - $A.map(&$F).flatten(1)
      - $A.collect(&$F).flatten(1)
    fix: $A.flat_map(&$F)
    examples:
      - bad: orders.map { |order| order.items }.flatten(1)
        fixed: orders.flat_map { |order| order.items }
        good: orders.map(&:items).flatten

  - id: find
    message: Use find, which stops at the first
    pattern: $A.select(&$F).first
    fix: $A.find(&$F)
    examples:
      - bad: items.select(&:cheap?).first
        fixed: items.find(&:cheap?)
        good: items.select(&:cheap?).first(3)

  - id: sum
    message: Use sum
    patterns:
      - $A.inject(0, :+)
      - $A.reduce(0, :+)
    fix: $A.sum
    examples:
      - bad: sizes.inject(0, :+)
        fixed: sizes.sum
        good: words.inject(:+)

  # Tests

  - id: assert-nil
    message: Minitest 6 refuses assert_equal with nil
    pattern: assert_equal(nil, $VALUE, *$REST)
    fix: assert_nil($VALUE, *$REST)
    examples:
      - bad: assert_equal nil, cart.total, "empty"
        fixed: assert_nil cart.total, "empty"

  - id: expect
    message: RSpec 3 prefers expect to should
    pattern: $ACTUAL.should == $EXPECTED
    fix: expect($ACTUAL).to eq($EXPECTED)
    examples:
      - bad: cart.total.should == 3
        fixed: expect(cart.total).to eq(3)

  # Rails

  - id: update-attributes
    message: Rails 6.1 removed update_attributes
    severity: error
    paths: [app, lib]
    patterns:
      - pattern: $RECORD?.update_attributes(*$ARGS)
        fix: $RECORD?.update(*$ARGS)
      - pattern: $RECORD?.update_attributes!(*$ARGS)
        fix: $RECORD?.update!(*$ARGS)
    examples:
      - bad: user&.update_attributes(params)
        fixed: user&.update(params)
      - bad: update_attributes! params
        fixed: update! params

  - id: application-record
    message: Since Rails 5, $MODEL should inherit from ApplicationRecord
    paths: app/models
    pattern: class $MODEL < ActiveRecord::Base; $BODY; end
    not: class ApplicationRecord < ActiveRecord::Base; $BODY; end
    fix: class $MODEL < ApplicationRecord; $BODY; end
    examples:
      - bad: |
          class User < ActiveRecord::Base
            has_many :posts
          end
        fixed: |
          class User < ApplicationRecord
            has_many :posts
          end
        good: |
          class ApplicationRecord < ActiveRecord::Base
            self.abstract_class = true
          end
