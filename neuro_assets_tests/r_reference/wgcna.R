# Writes wgcna.json: seeded expression with overlapping modules, and what WGCNA finds in it.
# Run from this folder: Rscript wgcna.R
suppressMessages({library(WGCNA); library(jsonlite)})
set.seed(2)
n <- 50
sizes <- c(60, 50, 40, 35, 25, 8, 62)
factors <- matrix(rnorm(n * 7), n)
factors[, 2] <- 0.88 * factors[, 1] + 0.47 * factors[, 2]
factors[, 7] <- 0
planted <- rep(seq_along(sizes), sizes)
loadings <- runif(length(planted), 0.6, 2.5) * sample(c(1, 1, -1), length(planted), TRUE)
x <- round(4 * (sweep(factors[, planted], 2, loadings, "*") + rnorm(n * length(planted))))

fits <- pickSoftThreshold(x, powerVector = 1:20)$fitIndices
distances <- 1 - TOMsimilarity(adjacency(x, power = 5))
tree <- hclust(as.dist(distances), "average")
cuts <- lapply(0:4, function(depth) {
  cutreeDynamic(tree, distM = distances, deepSplit = depth, pamRespectsDendro = FALSE, minClusterSize = 10)
})
merged <- mergeCloseModules(x, cuts[[3]], cutHeight = 0.25)$colors
write_json(list(
  x = x, r_squared = fits$SFT.R.sq, slope = fits$slope, mean_connectivity = fits$mean.k., heights = tree$height,
  cuts = cuts, merged = merged,
  eigengenes = t(as.matrix(moduleEigengenes(x, merged, excludeGrey = TRUE)$eigengenes))
), "wgcna.json", digits = I(8))
