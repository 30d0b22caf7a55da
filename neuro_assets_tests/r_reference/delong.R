# Writes delong.json: pROC's AUCs, DeLong intervals and paired tests on simulated scores, with and without ties.
# Run in this folder: Rscript delong.R
suppressMessages(library(pROC))
set.seed(1)
example <- function(n, digits) {
  positive <- rbinom(n, 1, 0.4)
  first <- round(positive + rnorm(n), digits)
  second <- round(0.5 * first + rnorm(n), digits)
  curves <- lapply(list(first, second), function(score) roc(positive, score, direction = "<", quiet = TRUE))
  test <- roc.test(curves[[1]], curves[[2]], method = "delong")
  list(
    positive = positive, first = first, second = second,
    auc = as.numeric(ci.auc(curves[[1]], method = "delong")), variance = var(curves[[1]], method = "delong"),
    difference_interval = as.numeric(test$conf.int), p_value = test$p.value
  )
}
jsonlite::write_json(list(example(56, 4), example(139, 0), example(14, 1)), "delong.json", digits = NA, auto_unbox = TRUE)
