package webhook

import (
	"bytes"
	"context"
	"testing"

	authorizationv1 "k8s.io/api/authorization/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// statusWriter authorizes everyone to write the status of one resource, and nothing else.
type statusWriter string

func (resource statusWriter) Create(
	_ context.Context, review *authorizationv1.SubjectAccessReview, _ metav1.CreateOptions,
) (*authorizationv1.SubjectAccessReview, error) {
	asked := review.Spec.ResourceAttributes
	review.Status.Allowed = asked.Resource == string(resource) && asked.Subresource == "status"
	return review, nil
}

func TestWhatAControllerMakesFromAJudgedOwnerIsAllowed(t *testing.T) {
	const known = `{"apiVersion":"apps/v1","kind":"StatefulSet","name":"a"}`
	const unknown = `{"apiVersion":"example.com/v1","kind":"Widget","name":"a"}`
	for name, c := range map[string]struct {
		owner   string
		sender  statusWriter
		allowed bool
	}{
		"the owner's controller":      {known, "statefulsets", true},
		"the object's own controller": {known, "jobs", true},
		"another kind's controller":   {known, "pods", false},
		"an owner that is not judged": {unknown, "jobs", false},
		"no owner":                    {"", "jobs", false},
	} {
		body := bytes.Replace(sample(t), []byte(`"submitter"`), []byte(`"system:serviceaccount:operators:one"`), 1)
		body = bytes.Replace(body, []byte(`"generation"`), []byte(`"ownerReferences":[`+c.owner+`],"generation"`), 1)
		answer := post(t, Validator(emptyCluster{}, c.sender), body)
		if answer.Allowed != c.allowed || c.allowed && len(answer.Warnings) > 0 {
			t.Errorf("%s: %v", name, answer)
		}
	}
}
