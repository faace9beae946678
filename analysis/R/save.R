#' Save a figure as the report does
#'
#' Writes `STEM.pdf` and `STEM.png` for two columns of a paper, `STEM-1col.pdf` and `STEM-1col.png` for one column, and
#' the points as `STEM.csv`. Text is broken into lines to fit, and fonts are embedded. A file of those names that
#' rcpsim did not write is an error.
#'
#' @param plot A plot of this package, to which you may have added labels, scales or a theme.
#' @param stem The path of the files, without their endings.
#' @return Invisibly, where the panels lie in each PNG.
save_figure <- function(plot, stem) {
  endings <- outer(vapply(frames, `[[`, character(1), "ending"), c(".pdf", ".png"), paste0)
  files <- paste0(stem, c(".csv", endings))
  for (file in Filter(Negate(is_own), files[file.exists(files)])) {
    stop(file, " is in the way: rcpsim did not write it, or it has been changed since. Move it.", call. = FALSE)
  }
  on.exit(register(files[file.exists(files)]))
  write_csv(figure_data(plot), paste0(stem, ".csv"))
  invisible(rbindlist(idcol = "frame", lapply(frames, function(frame) {
    figure <- fitted(plot, frame)
    save_pdf(figure, frame, stem)
    save_png(figure, frame, stem)
  })))
}

save_pdf <- function(figure, frame, stem) {
  pdf_device()(device_path(stem, frame, ".pdf"), figure$size[1], figure$size[2])
  on.exit(grDevices::dev.off())
  grid::grid.draw(figure$table)
}

save_png <- function(figure, frame, stem) {
  type <- if (capabilities("cairo")) "cairo" else getOption("bitmapType")
  path <- device_path(stem, frame, ".png")
  grDevices::png(path, figure$size[1], figure$size[2], units = "in", res = frame$dots, type = type)
  on.exit(grDevices::dev.off())
  grid::grid.draw(figure$table)
  panel_edges(figure)
}

# A device would take a % in the path for a page number.
device_path <- function(stem, frame, ending) {
  paste0(gsub("%", "%%", stem, fixed = TRUE), frame$ending, ending)
}

# The register of the files that rcpsim has written in a folder, which the command keeps too (ownership/register.py).
register_of <- function(file) {
  file.path(dirname(file), ".rcpsim", "written.md5")
}

register_line <- function(file) {
  paste0(tools::md5sum(file), "  ", basename(file))
}

register <- function(files) {
  for (file in files) {
    dir.create(dirname(register_of(file)), showWarnings = FALSE)
    cat(register_line(file), "\n", sep = "", file = register_of(file), append = TRUE)
  }
}

# The reports of version 0.1.0 have no register, but list their figures.
is_own <- function(file) {
  lines_of <- function(path) if (file.exists(path)) readLines(path, warn = FALSE) else character()
  lines <- lines_of(register_of(file))
  if (any(endsWith(lines, paste0("  ", basename(file))))) {
    return(any(endsWith(lines, register_line(file))))
  }
  listed <- lines_of(file.path(dirname(dirname(file)), "tables", "figures.csv"))
  any(grepl(paste0(",", tools::file_path_sans_ext(basename(file)), ","), listed, fixed = TRUE))
}
