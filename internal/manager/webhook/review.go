// Package webhook answers the API server's admission reviews. Its own failure never blocks a request.
//
// Warn is the default mode because an error may not last: a queue that is applied a moment later can put it right. An
// owner reference does not make a request a controller's. The sender must be the controller manager, or a
// ServiceAccount that may write the status of the kind and may not write everything in its API group.
//
// The GPU check that it adds to a pod loads fully where all the pod's possible nodes are labelled as sharing no GPU.
// It gets --no-load if one of them shares, and --light if that is not known.
package webhook

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"runtime/debug"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	admissionv1 "k8s.io/api/admission/v1"
	authenticationv1 "k8s.io/api/authentication/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/metrics"
)

// maxReviewBytes has room for an object and its old version, each of the 3 MiB that the API server takes.
const maxReviewBytes = 7 << 20

var failures = promauto.With(metrics.Registry).NewCounter(prometheus.CounterOpts{
	Name: "willrun_webhook_failures_total", Help: "Requests that were allowed unchecked because the webhook failed.",
})

// request is what we read of an AdmissionRequest.
type request struct {
	UID         types.UID                   `json:"uid"`
	Kind        metav1.GroupVersionKind     `json:"kind"`
	Resource    metav1.GroupVersionResource `json:"resource"`
	SubResource string                      `json:"subResource"`
	Namespace   string                      `json:"namespace"`
	Operation   admissionv1.Operation       `json:"operation"`
	UserInfo    authenticationv1.UserInfo   `json:"userInfo"`
	Object      jsontext.Value              `json:"object"`
	OldObject   jsontext.Value              `json:"oldObject"`
	DryRun      bool                        `json:"dryRun"`
}

type response = admissionv1.AdmissionResponse

func allow(warnings ...string) *response { return &response{Allowed: true, Warnings: warnings} }

// decider answers one request. An error allows the request, with a warning.
type decider func(context.Context, *request) (*response, error)

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func (decide decider) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	buffer := buffers.Get().(*bytes.Buffer)
	defer func() {
		buffer.Reset()
		buffers.Put(buffer)
	}()
	var review struct {
		Request *request `json:"request"`
	}
	_, err := buffer.ReadFrom(http.MaxBytesReader(w, r.Body, maxReviewBytes))
	if err == nil {
		// Looking for repeated names costs time, and the API server sends none.
		err = json.Unmarshal(buffer.Bytes(), &review, jsontext.AllowDuplicateNames(true))
	}
	if err != nil || review.Request == nil {
		// With no UID there can be no answer. The API server takes an HTTP error as its failurePolicy says.
		failures.Inc()
		http.Error(w, "the body is not an AdmissionReview of at most 7 MiB", http.StatusBadRequest)
		return
	}

	ctx, cancel := context.WithTimeout(r.Context(), timeToAnswer(r))
	defer cancel()
	answer, err := decide.recovering(ctx, review.Request)
	if err != nil {
		failures.Inc()
		klog.FromContext(r.Context()).Error(err, "Allowing a request unchecked",
			"kind", review.Request.Kind.Kind, "namespace", review.Request.Namespace)
		answer = allow("willrun did not check this request, as " + publicCause(err))
	}
	answer.UID = review.Request.UID
	w.Header().Set("Content-Type", "application/json")
	// A client that has gone needs no answer.
	_ = json.MarshalWrite(w, &admissionv1.AdmissionReview{
		TypeMeta: metav1.TypeMeta{APIVersion: "admission.k8s.io/v1", Kind: "AdmissionReview"}, Response: answer,
	}, jsontext.AllowInvalidUTF8(true))
}

func (decide decider) recovering(ctx context.Context, r *request) (answer *response, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return decide(ctx, r)
}

var errNotSynced = errors.New("it is still reading the cluster")

// publicCause is what the requester is told. The error itself may show details of the cluster, so it is only logged.
func publicCause(err error) string {
	for _, public := range []error{errNotSynced, errTooSlow} {
		if errors.Is(err, public) {
			return public.Error()
		}
	}
	return "it failed; the manager's log has the cause"
}
