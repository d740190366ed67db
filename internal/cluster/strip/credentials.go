package strip

import (
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/lazyregexp"
)

var (
	urlUser     = lazyregexp.New(`://[^\s'"]*@`)
	imageDigest = lazyregexp.New(`@sha\d+:[0-9a-fA-F]*$`)
	// The fields of a container that people put credentials in.
	programInput = lazyregexp.New(`\b(env|args|command)\b`)
)

// withoutURLUsers takes "user:password@" out of each URL in a text.
func withoutURLUsers(text string) string {
	if !strings.Contains(text, "@") {
		return text
	}
	return urlUser().ReplaceAllString(text, "://")
}

// withoutImageUser takes "user:password@" off an image's name. No runtime accepts it there, but people try.
func withoutImageUser(image string) string {
	if !strings.Contains(image, "@") {
		return image
	}
	name := imageDigest().ReplaceAllString(image, "")
	return image[strings.LastIndex(name, "@")+1:]
}

// redactMutations drops the mutations and variables of a policy that touches a container's env or arguments.
func redactMutations(policy *admissionv1.MutatingAdmissionPolicy) {
	var expressions []*string
	for _, mutation := range policy.Spec.Mutations {
		if mutation.ApplyConfiguration != nil {
			expressions = append(expressions, &mutation.ApplyConfiguration.Expression)
		}
		if mutation.JSONPatch != nil {
			expressions = append(expressions, &mutation.JSONPatch.Expression)
		}
	}
	for i := range policy.Spec.Variables {
		expressions = append(expressions, &policy.Spec.Variables[i].Expression)
	}
	if !slices.ContainsFunc(expressions, func(text *string) bool { return programInput().MatchString(*text) }) {
		return
	}
	for _, text := range expressions {
		*text = ""
	}
	cluster.Annotate(policy, cluster.RedactedAnnotation, cluster.RedactedAsPrivate)
}
