#' Statistics, theory and figures for the results of rcpsim
#'
#' [read_results()] reads the tables that `rcpsim report` leaves in a result folder, and [select_runs()] picks a study
#' from them. Each of the report's figures is a ggplot that can be restyled: begin with [plot_against_variable()],
#' [plot_against_size()], [plot_distribution()] and [plot_over_time()].
#'
#' The papers' models need no results: see [fluid_model()], [linear_margins()], [sharing_fct()],
#' [fixed_rate_duration()] and [binomial_rate()].
#'
#' @name rcpsim-package
#' @aliases rcpsim
NULL
