# Breaks text into lines by its width on the open device. Widths are in inches, and type sizes in points.

text_width <- function(text, size) {
  # Type runs a little wider in a bitmap than in the PDF that it is measured in.
  1.04 * graphics::strwidth(text, "inches", cex = size / graphics::par("ps"))
}

wrapped <- function(texts, width, size) {
  vapply(strsplit(as.character(texts), "\n", fixed = TRUE), function(paragraphs) {
    paste(unlist(lapply(paragraphs, lines_within, width, size)), collapse = "\n")
  }, character(1))
}

lines_within <- function(text, width, size) {
  lines <- character()
  while (nchar(text) > 1 && text_width(text, size) > width) {
    # No figure is wide enough for more.
    starts <- substring(text, 1, seq_len(min(nchar(text), 300)))
    most <- max(1, which(text_width(trimws(starts, "right"), size) <= width))
    # A name without blanks, as of a folder, is broken after a hyphen or the like, or else anywhere.
    breaks <- lapply(c(" $", "[-_/.]$"), grep, starts[seq_len(most)])
    end <- max(c(Filter(length, breaks), most)[[1]])
    lines <- c(lines, trimws(starts[end], "right"))
    text <- substring(text, end + 1)
  }
  c(lines, text[text != ""])
}

line_count <- function(texts) {
  lengths(strsplit(as.character(texts), "\n", fixed = TRUE))
}
