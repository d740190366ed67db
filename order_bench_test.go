package willrun_test

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/willrun/willrun"
	"github.com/willrun/willrun/internal/testing/synthetic"
)

func queuedCluster(b *testing.B, nodes, pending int) *willrun.Cluster {
	var text bytes.Buffer
	path := filepath.Join(b.TempDir(), "cluster.yaml")
	if err := synthetic.New(*seed).QueuedCluster(&text, nodes, pending, time.Now()); err != nil {
		b.Fatal(err)
	} else if err := os.WriteFile(path, text.Bytes(), 0o600); err != nil {
		b.Fatal(err)
	}
	cluster, err := willrun.ReadCluster(path)
	if err != nil {
		b.Fatal(err)
	}
	return cluster
}

func queuedJobs(count int, queued bool) (text []byte) {
	generator := synthetic.New(*seed + 1)
	for i := range count {
		text = append(text, generator.QueuedJob(i)+"---\n"...)
	}
	if !queued {
		text = bytes.ReplaceAll(text, []byte("kueue.x-k8s.io/queue-name"), []byte("group"))
	}
	return text
}

// BenchmarkInOrder checks 10,000 Jobs on 5,000 idle nodes, which hold about half of them.
func BenchmarkInOrder(b *testing.B) {
	cluster := queuedCluster(b, 5000, 0)
	for _, c := range []struct {
		name    string
		cluster *willrun.Cluster
		queued  bool
	}{{"no-cluster", nil, true}, {"kueue", cluster, true}, {"scheduler", cluster, false}} {
		b.Run(c.name, func(b *testing.B) {
			jobs := queuedJobs(10_000, c.queued)
			for b.Loop() {
				results, err := willrun.Checker{Cluster: c.cluster}.Check(jobs)
				waits := func(result willrun.Result) bool { return result.When != nil }
				if err != nil || c.cluster != nil && !slices.ContainsFunc(results, waits) {
					b.Fatalf("%v: none of %d Jobs waits", err, len(results))
				}
			}
		})
	}
}

// BenchmarkForecast tells when each of 10,000 pending Jobs starts, behind 5,000 that run.
func BenchmarkForecast(b *testing.B) {
	cluster := queuedCluster(b, 5000, 10_000)
	for b.Loop() {
		report, err := cluster.Why("", "")
		if err != nil || len(report.Objects) != 10_000 || report.Objects[9999].When.Bound == nil {
			b.Fatalf("%v: %d objects, the last %+v", err, len(report.Objects), report.Objects[len(report.Objects)-1].When)
		}
	}
}

// BenchmarkAlternatives judges a Job that is too large for any queue, and finds what would start on 5,000 nodes.
func BenchmarkAlternatives(b *testing.B) {
	checker := willrun.Checker{Cluster: queuedCluster(b, 5000, 0), Namespace: "team-0"}
	job := []byte(`{apiVersion: batch/v1, kind: Job, metadata: {name: j, labels: {kueue.x-k8s.io/queue-name: gpus}},
  spec: {parallelism: 4096, template: {spec: {restartPolicy: Never,
    containers: [{name: c, image: i, resources: {limits: {nvidia.com/gpu: 8}}}]}}}}`)
	for b.Loop() {
		if results, err := checker.Check(job); err != nil || len(results[0].Instead) == 0 {
			b.Fatalf("%v: %+v", err, results)
		}
	}
}
