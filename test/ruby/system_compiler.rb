# frozen_string_literal: true

# For RUBYOPT. A Ruby from conda-forge names that distribution's compilers; this makes it use the system's.
require "rbconfig"

[RbConfig::CONFIG, RbConfig::MAKEFILE_CONFIG].each do |settings|
  settings.transform_values! { |value| value.gsub(/\b\w+-conda-linux-gnu-/, "") }
end
