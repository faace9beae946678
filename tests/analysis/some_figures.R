# Lays out the named figures of a folder's report, and writes their points.
folder <- Sys.getenv("FOLDER")
for (figure in figures_for(read_results(folder))) {
  if (figure$name %in% strsplit(Sys.getenv("FIGURES"), " ")[[1]]) {
    ggplotGrob(figure$plot())
    write_csv(figure_data(figure$plot()), file.path(folder, paste0(figure$name, ".csv")))
  }
}
