#' Draw every figure that applies to a result folder
#'
#' Writes each as PNG and PDF into `figures/`, and lists them in `tables/figures.csv`.
#'
#' @param folder A result folder with the tables of `rcpsim report`.
#' @return That list, invisibly: the study, the file's name without its ending, and a title.
draw_report <- function(folder) {
  results <- read_results(folder)
  dir.create(file.path(folder, "figures"), showWarnings = FALSE)
  drawn <- data.table(study = character(), file = character(), title = character())
  for (study in unique(results$runs$study)) {
    figures <- figures_for(select_runs(results, results$runs$id[results$runs$study == study]))
    for (figure in Filter(function(figure) !is.null(figure$plot), figures)) {
      file <- gsub("[^A-Za-z0-9_-]", "_", paste(study, figure$name, sep = "-"))
      file <- utils::tail(make.unique(c(drawn$file, file), sep = "-"), 1)
      save_figure(figure$plot, file.path(folder, "figures", file))
      drawn <- rbind(drawn, data.table(study = study, file = file, title = figure$title))
    }
  }
  fwrite(drawn, file.path(folder, "tables", "figures.csv"))
  invisible(drawn)
}

figures_for <- function(results) {
  figure <- function(name, title, plot) list(name = name, title = title, plot = plot)
  variables <- if (length(swept(results)) > 0) swept(results) else varied(results)
  sweeps <- expand.grid(
    scalar = main_scalars(results), variable = axis_variables(results, variables), stringsAsFactors = FALSE
  )
  is_single <- length(variables) == 0
  c(
    Map(function(scalar, variable) {
      title <- paste(scalar_kinds[scalar, "title"], "against", variable)
      figure(paste(scalar, "by", variable, sep = "-"), title, plot_against_variable(results, scalar, variable))
    }, sweeps$scalar, sweeps$variable),
    list(
      figure("afct-by-size", "AFCT against flow size", plot_against_size(results, "afct")),
      figure("maxFct-by-size", "Maximum FCT against flow size", plot_against_size(results, "max")),
      figure("time", "Rate, queue and flows over time", plot_over_time(results)),
      figure(
        "router", "What the RCP router sees",
        if (is_single && !has_scalar(results, "afct")) plot_over_time(results, "router")
      ),
      figure("coexistence", "The two classes of the coexistence queue", plot_over_time(results, "coexistence")),
      figure("watched-flows", "Watched flows", plot_watched_flows(results))
    )
  )
}

has_scalar <- function(results, name) {
  any(results$scalars$name == name & results$scalars$value > 0, na.rm = TRUE)
}

# Without flows that end there is no AFCT, and rates and queues are what counts.
main_scalars <- function(results) {
  c(
    if (has_scalar(results, "afct")) c("afct", "meanActiveFlows"),
    if (!has_scalar(results, "afct")) c("throughputPerFlow", "utilization", "meanQueue"),
    "lossProbability",
    if ("r-tcp" %in% results$groups$protocol) "fallbackShare"
  )
}

# Numbers make the better axis, and of variables that go in step one is enough.
axis_variables <- function(results, variables) {
  numeric <- Filter(function(name) is_numeric_variable(results, name), variables)
  chosen <- character()
  for (name in if (length(numeric) > 0) numeric else variables) {
    if (!any(vapply(chosen, function(other) name %in% in_step_with(results, other), logical(1)))) {
      chosen <- c(chosen, name)
    }
  }
  chosen
}

save_figure <- function(plot, stem) {
  layout <- ggplot_build(plot)$layout$layout
  width <- min(max(7, 1 + 2.6 * max(layout$COL)), 24)
  height <- min(max(4.5, 1.4 + (if (inherits(plot$facet, "FacetGrid")) 1.5 else 2.2) * max(layout$ROW)), 32)
  # A device would take a % in the path for a page number.
  stem <- gsub("%", "%%", stem, fixed = TRUE)
  has_cairo <- capabilities("cairo")
  devices <- list(
    function() {
      type <- if (has_cairo) "cairo" else getOption("bitmapType")
      grDevices::png(paste0(stem, ".png"), width, height, units = "in", res = 150, type = type)
    },
    function() (if (has_cairo) grDevices::cairo_pdf else grDevices::pdf)(paste0(stem, ".pdf"), width, height)
  )
  for (open_device in devices) {
    open_device()
    tryCatch(print(plot), finally = grDevices::dev.off())
  }
}
