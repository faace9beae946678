# A spreadsheet runs text that starts like a formula, so in CSV such text has a ' in front.
formula_start <- "[-=+@\t\r]"

guarded <- function(text) {
  is_formula <- grepl(paste0("^", formula_start), text) & is.na(suppressWarnings(as.numeric(text)))
  fifelse(is_formula, paste0("'", text), text)
}

unguarded <- function(text) {
  is_guarded <- which(startsWith(text, "'"))
  replace(text, is_guarded, sub(paste0("^'(", formula_start, ")"), "\\1", text[is_guarded]))
}

write_csv <- function(table, file) {
  safe <- lapply(table, function(column) if (is.numeric(column)) column else guarded(as.character(column)))
  fwrite(stats::setNames(safe, guarded(names(table))), file)
}
