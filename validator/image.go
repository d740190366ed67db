package validator

import (
	"errors"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

// ErrNoImage means that a policy names no image. The operator then takes one from its own environment.
var ErrNoImage = errors.New("no image is set")

// ImageSpec names an image, either whole in Image or in three parts.
type ImageSpec struct {
	Repository       string   `json:"repository,omitempty"`
	Image            string   `json:"image,omitempty"`
	Version          string   `json:"version,omitempty"`
	ImagePullPolicy  string   `json:"imagePullPolicy,omitempty"`
	ImagePullSecrets []string `json:"imagePullSecrets,omitempty"`
}

// Missing returns the fields that a reference in three parts lacks.
func (s *ImageSpec) Missing() []string {
	if s.Repository == "" && s.Version == "" {
		return nil
	}
	var missing []string
	for _, part := range [][2]string{{"repository", s.Repository}, {"image", s.Image}, {"version", s.Version}} {
		if part[1] == "" {
			missing = append(missing, part[0])
		}
	}
	return missing
}

// Reference returns the image as a container names it. A version that starts with sha256: is a digest.
//
// Mirrors imagePath, github.com/NVIDIA/gpu-operator@v26.7.0 api/nvidia/v1/clusterpolicy_types.go.
func (s *ImageSpec) Reference() (string, error) {
	switch missing := s.Missing(); {
	case len(missing) > 0:
		return "", fmt.Errorf("the image has no %s: set repository, image and version, or image alone",
			strings.Join(missing, " and no "))
	case s.Image == "":
		return "", ErrNoImage
	case s.Version == "":
		return s.Image, nil
	case strings.HasPrefix(s.Version, "sha256:"):
		return s.Repository + "/" + s.Image + "@" + s.Version, nil
	}
	return s.Repository + "/" + s.Image + ":" + s.Version, nil
}

// PullPolicy returns the pull policy as the operator reads it: what is not Always or Never is IfNotPresent.
//
// Mirrors ImagePullPolicy, github.com/NVIDIA/gpu-operator@v26.7.0 api/nvidia/v1/clusterpolicy_types.go.
func (s *ImageSpec) PullPolicy() corev1.PullPolicy {
	if policy := corev1.PullPolicy(s.ImagePullPolicy); policy == corev1.PullAlways || policy == corev1.PullNever {
		return policy
	}
	return corev1.PullIfNotPresent
}
