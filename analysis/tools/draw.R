# What `rcpsim report` runs: Rscript draw.R PACKAGE_FOLDER RESULT_FOLDER
# It reads the package's sources, so that a clone works without installing it.
arguments <- commandArgs(trailingOnly = TRUE)
suppressPackageStartupMessages({
  library(data.table)
  library(ggplot2)
})
for (file in list.files(file.path(arguments[1], "R"), full.names = TRUE)) {
  source(file, encoding = "UTF-8")
}
# Measuring text needs a device, and the default one would leave Rplots.pdf behind.
grDevices::pdf(NULL)
draw_report(arguments[2])
