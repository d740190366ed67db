// A module of its own, as the programs that use it need different releases of Kubernetes.
module github.com/willrun/willrun/tools/upstream/answer

go 1.26.0
