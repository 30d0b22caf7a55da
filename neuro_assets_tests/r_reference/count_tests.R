# Fisher's and the Mantel-Haenszel test on seeded mutations. From this folder: Rscript count_tests.R
library(jsonlite)
set.seed(5)
group <- rep(0:1, c(28, 32)); strata <- sample(1:3, 60, replace = TRUE)
mutated <- t(sapply(seq(0.05, 0.5, length.out = 12), function(p) rbinom(60, 1, p * (0.5 + group))))
levels <- function(x) factor(x, 0:1)
stratified <- apply(mutated, 1, function(m) mantelhaen.test(levels(m), levels(group), strata, correct = FALSE))
write_json(list(
  group = group, strata = strata, mutated = mutated,
  fisher_p = apply(mutated, 1, function(m) fisher.test(levels(m), levels(group))$p.value),
  stratified_p = sapply(stratified, `[[`, "p.value"),
  stratified_odds_ratio = unname(sapply(stratified, `[[`, "estimate"))
), "count_tests.json", digits = I(10))
