# frozen_string_literal: true

require "support/command"

class ScriptsTest < Minitest::Test
  include Command

  def test_without_apt_they_name_just_the_missing_packages
    in_folder("bin/bison" => "", "bin/ninja" => "") do
      FileUtils.chmod("+x", Dir["bin/*"])
      script = 'source "$0"; PATH=$PWD/bin; install_packages bison flex ninja-build libgmp-dev'
      assert_equal "These seem to be missing, by their names in Debian: flex libgmp-dev\n",
                   succeed("bash", "-c", script, File.expand_path("../../script/common.sh", __dir__))
    end
  end
end
