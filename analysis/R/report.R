#' Draw the figures of each study in a result folder
#'
#' Writes each as PNG, PDF and CSV into `figures/`, and lists them in `tables/figures.csv`. `tables/panels.csv` says
#' where the panels of the plots against time lie, for the page to play them back.
#'
#' @param folder A result folder with the tables of `rcpsim report`.
#' @return That list, invisibly: the study, the id of its first run, the file's name without its ending, a title,
#'   and the number of columns of panels.
draw_report <- function(folder) {
  results <- read_results(folder)
  dir.create(file.path(folder, "figures"), showWarnings = FALSE)
  drawn <- data.table(study = character(), id = integer(), file = character(), title = character(), columns = integer())
  timed <- list(data.table(file = character()))
  for (study in unique(results$runs$study)) {
    ids <- results$runs$id[results$runs$study == study]
    for (figure in drawable_figures(select_runs(results, ids), study)) {
      file <- gsub("[^A-Za-z0-9_-]", "_", paste(study, figure$name, sep = "-"))
      # A leading dash reads as an option, or as a formula; and file systems limit a name's length.
      file <- substr(sub("^-", "_", file), 1, 200)
      file <- utils::tail(make.unique(c(drawn$file, file), sep = "-"), 1)
      places <- save_figure(figure$plot(), file.path(folder, "figures", file))
      if ("time" %in% names(figure$plot()$data)) {
        timed[[file]] <- cbind(file = file, places)
      }
      columns <- uniqueN(places$left)
      drawn <- rbind(drawn, data.table(study, id = ids[1], file, title = figure$title, columns))
    }
  }
  write_csv(drawn, file.path(folder, "tables", "figures.csv"))
  write_csv(rbindlist(timed, fill = TRUE), file.path(folder, "tables", "panels.csv"))
  invisible(drawn)
}

# Says which of the words that the study asked for give nothing.
drawable_figures <- function(results, study) {
  applies <- function(figure) !is.null(figure$plot())
  figures <- Filter(applies, figures_for(results))
  for (word in setdiff(figures_asked_for(results), c("", "usual", vapply(figures, `[[`, character(1), "word")))) {
    if (is.null(Find(applies, figures_for(results, word)))) {
      say("report-figures of %s: '%s' names no figure that these runs have. docs/report.md lists them.", study, word)
    }
  }
  figures
}

# Each row of the CSV file names a result folder, one of its figures or none for the first, and the PNG file to write.
draw_listed_figures <- function(listing) {
  rows <- fread(listing, colClasses = "character", sep = ",")
  for (row in split(rows, by = "image")) {
    results <- read_results(row$results)
    figures <- figures_for(results, if (row$figure == "") figures_asked_for(results) else row$figure)
    figure <- Find(function(figure) !is.null(figure$plot()), figures)
    if (is.null(figure)) {
      stop(sprintf("%s has no figure '%s'", row$results, row$figure))
    }
    save_thumbnail(figure$plot(), row$image)
  }
}
