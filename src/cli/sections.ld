/* Keeps the functions that parsing never calls apart, by their mangled names, so that their pages stay unloaded. */
SECTIONS {
  .text.other_commands : {
    *(.text.*3lsp* .text.*4lint* .text.*4code* .text.*4flow* .text.*7display* .text.*4load* .text.*7Printer*
      .text.*11TokenFinder* .text.*rapidjson* .text.*4YAML* .text.*3dtl*)
    *traced_parser*(.text .text.*)
  }
} INSERT AFTER .text;
