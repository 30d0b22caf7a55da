# limma, GSVA and sva on seeded input with ties. From this folder: Rscript expression_methods.R
suppressMessages({ library(limma); library(GSVA); library(sva); library(jsonlite) })
set.seed(4)
genes <- 80; samples <- 12
group <- rep(c(1, 0), c(5, 7))
values <- matrix(rnorm(genes * samples, sd = exp(rnorm(genes, 0, 0.5))) + rnorm(genes, 4, 2), genes)
values[1:10, group == 1] <- values[1:10, group == 1] + 2
values <- round(values, 1)
dimnames(values) <- list(paste0("g", 1:genes), paste0("s", 1:samples))

moderated <- function(x) {
  fit <- eBayes(lmFit(x, cbind(1, group)))
  table <- topTable(fit, 2, number = Inf, sort.by = "none")
  list(values = unname(x), log_fold_change = table$logFC, mean = table$AveExpr, t = table$t, p_value = table$P.Value,
       fdr = table$adj.P.Val, prior_variance = fit$s2.prior)
}
gaps <- values[1:40, ]
gaps[sample(length(gaps), 40)] <- NA
gaps[40, ] <- 3
equal <- t(replicate(10, round(scale(rnorm(samples))[, 1], 2)))

sets <- list(top = 1:10, mixed = sample(genes, 25), pair = c(3, 70))
enrichment <- gsva(values, lapply(sets, function(s) rownames(values)[s]), method = "ssgsea", ssgsea.norm = FALSE)
batched <- values
batched[, group == 1] <- round(batched[, group == 1] * 1.5 + 1, 1)
batched[80, group == 1] <- 0

write_json(list(
  group = group, values = unname(values),
  limma = list(complete = moderated(values), gaps = moderated(gaps), equal_variances = moderated(equal)),
  ssgsea = list(sets = lapply(sets, function(s) s - 1), raw = unname(enrichment)),
  combat = list(values = unname(batched), corrected = unname(suppressMessages(ComBat(batched, group))))
), "expression_methods.json", digits = I(10), auto_unbox = TRUE, na = "null")
