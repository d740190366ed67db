//go:build linux

package webhook

import (
	"bytes"
	"context"
	"crypto/tls"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/go-logr/logr"
	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/controller-runtime/pkg/log"
	webhookserver "sigs.k8s.io/controller-runtime/pkg/webhook"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"
)

var seed = flag.Uint64("seed", rand.Uint64(), "seed of the benchmarks' clusters")

// BenchmarkReview sets the webhook, with all rules and placement on 1,000 nodes, beside one that only decodes.
func BenchmarkReview(b *testing.B) {
	decoder := admission.NewDecoder(scheme.Scheme)
	decode := func(_ context.Context, r admission.Request) admission.Response {
		if err := decoder.Decode(r, &batchv1.Job{}); err != nil {
			return admission.Errored(http.StatusBadRequest, err)
		}
		return admission.Allowed("")
	}
	peer := &admission.Webhook{Handler: admission.HandlerFunc(decode)}
	// The peer goes first, so that its collector has no cluster to scan.
	b.Run("controller-runtime", func(b *testing.B) { load(b, peer) })
	ours := placing(b, &syntheticAPI{seed: *seed, nodes: 1000, pods: 10_000})
	b.Run("willrun", func(b *testing.B) { load(b, ours) })
}

// BenchmarkLargeJob shows how the time of one review grows with the number of containers that have GPUs.
func BenchmarkLargeJob(b *testing.B) {
	handler := placing(b, &syntheticAPI{seed: *seed, nodes: 1000, pods: 10_000})
	for _, count := range []int{800, 8000} {
		containers := []byte(`"containers":[`)
		for i := range count {
			containers = fmt.Appendf(containers, `{"name":"c%d","image":"i","resources":{"limits":{"nvidia.com/gpu":"2"}}},`, i)
		}
		body := bytes.Replace(sample(b), []byte(`"containers":[`), containers, 1)
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for b.Loop() {
				if answer := post(b, handler, body); answer.AuditAnnotations["verdict"] != "never" {
					b.Fatal(answer.Warnings)
				}
			}
		})
	}
}

// BenchmarkChurn has 5,000 nodes and 150,000 pods. Its peak memory includes the clients and the source of the pods.
func BenchmarkChurn(b *testing.B) {
	api := &syntheticAPI{seed: *seed, nodes: 5000, pods: 150_000}
	ours := placing(b, api)
	for _, rate := range []int64{0, 200} {
		b.Run(fmt.Sprint(rate, "-changes-a-second"), func(b *testing.B) {
			api.changesPerSecond.Store(rate)
			load(b, ours)
			b.ReportMetric(float64(usage().Maxrss)/1024, "peak-MB")
		})
	}
}

// placing returns the webhook, once it is seen to place the Job.
func placing(b *testing.B, api *syntheticAPI) http.Handler {
	handler := Validator(mirrorOf(b, api), nil)
	answer := post(b, handler, bytes.Replace(sample(b), []byte(`"dryRun":false`), []byte(`"dryRun":true`), 1))
	if !slices.Contains(answer.Warnings, "willrun: runs (it would start now)") {
		b.Fatal(answer.Warnings)
	}
	return handler
}

func usage() (u syscall.Rusage) {
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &u) // It fails only on bad arguments.
	return u
}

// load sends reviews over TLS from 8 clients, which share the process and its cores.
// Handlers get the metrics that the manager's server adds.
func load(b *testing.B, handler http.Handler) {
	log.SetLogger(logr.Discard())
	routes := webhookserver.NewServer(webhookserver.Options{})
	routes.Register("/validate", handler)
	server := httptest.NewTLSServer(routes.WebhookMux())
	defer server.Close()
	body, latencies := sample(b), make([]time.Duration, b.N)
	var next atomic.Int64
	var clients sync.WaitGroup
	before := usage()
	b.ReportAllocs()
	b.ResetTimer()
	for range 8 {
		transport := server.Client().Transport.(*http.Transport).Clone()
		transport.TLSNextProto = map[string]func(string, *tls.Conn) http.RoundTripper{}
		clients.Go(func() {
			defer transport.CloseIdleConnections()
			for i := next.Add(1) - 1; i < int64(b.N); i = next.Add(1) - 1 {
				began := time.Now()
				response, err := (&http.Client{Transport: transport}).Post(server.URL+"/validate", "application/json",
					bytes.NewReader(body))
				if err != nil {
					b.Error(err)
					return
				}
				answer, _ := io.ReadAll(response.Body)
				response.Body.Close()
				latencies[i] = time.Since(began)
				if !bytes.Contains(answer, []byte(`"allowed":true`)) || bytes.Contains(answer, []byte("warnings")) {
					b.Errorf("the answer is %s", answer)
					return
				}
			}
		})
	}
	clients.Wait()
	b.StopTimer()
	after := usage()
	slices.Sort(latencies)
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "req/s")
	b.ReportMetric(float64(latencies[b.N*99/100].Microseconds()), "p99-µs")
	cpu := after.Utime.Nano() + after.Stime.Nano() - before.Utime.Nano() - before.Stime.Nano()
	b.ReportMetric(float64(cpu)/1000/float64(b.N), "cpu-µs/op")
}
