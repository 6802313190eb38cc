/* Keeps apart what `check` never uses, by mangled names and by files, so that those pages stay unloaded. */
SECTIONS {
  .text.other_commands : {
    *(.text.*3lsp* .text.*4lint* .text.*4code* .text.*4flow* .text.*7display* .text.*4load* .text.*7Printer*
      .text.*11TokenFinder* .text.*rapidjson* .text.*4YAML* .text.*3dtl*)
    *traced_parser*(.text .text.*)
    *libyaml-cpp.a:*(.text)
  }
} INSERT AFTER .text;
SECTIONS {
  .rodata.other_commands : {
    *traced_parser*(.rodata .rodata.*)
    *libre2.a:*(.rodata .rodata.*)
    *libgmp.a:*(.rodata .rodata.*)
    *carried*(.rodata)
  }
} INSERT AFTER .rodata;
