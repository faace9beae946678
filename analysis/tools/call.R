# How the rcpsim command calls the package:
#   Rscript call.R PACKAGE_FOLDER FUNCTION [number:NAME=VALUE | text:NAME=VALUE]...
# It reads the package's sources, so that a clone works without installing it. A question outside a formula's
# domain exits with 2.
arguments <- commandArgs(trailingOnly = TRUE)
# Compiling what runs a few times, as ggplot2's methods do, costs more than it saves. The solvers are worth it.
invisible(compiler::enableJIT(0))
suppressPackageStartupMessages({
  library(data.table)
  library(ggplot2)
})
for (file in list.files(file.path(arguments[1], "R"), full.names = TRUE)) {
  source(file, encoding = "UTF-8")
}
package_state$folder <- file.path(arguments[1], "inst")
invisible(lapply(c("fluid_growth", "fluid_model", "held_within", "compounded"), function(name) {
  interpreted <- get(name)
  delayedAssign(name, compiler::cmpfun(interpreted), assign.env = globalenv())
}))
given <- arguments[-(1:2)]
values <- as.list(sub("^[^=]*=", "", given))
is_number <- startsWith(given, "number:")
values[is_number] <- lapply(values[is_number], as.numeric)
names(values) <- sub("^[a-z]*:([^=]*)=.*", "\\1", given)
# Measuring text needs a device, and the default one would leave Rplots.pdf behind.
grDevices::pdf(NULL)
invisible(tryCatch(do.call(arguments[2], values), rcpsim_domain_error = function(error) {
  message(conditionMessage(error))
  quit(status = 2)
}))
