package gpu

import (
	"path"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

var invalidImage = &rules.Rule{
	Name: "invalid-image-name", Severity: diag.Warning,
	Doc: "The API server takes any text as an image, and the kubelet cannot parse this one. " +
		"The pod is placed, and stays at InvalidImageName.",
	Example: "image: https://ghcr.io/Acme/train:v1",
	CheckPods: func(p *rules.PodPass) {
		for container := range workload.Containers(&p.Set.Pod.Spec) {
			// Other rules report a missing image, spaces around one, and templates, which some operators fill in.
			image := strings.TrimSpace(container.Image)
			fault := faultOfImage(image)
			if fault == "" || image == "" || strings.Contains(image, "{{") || strings.Contains(image, "<no value>") {
				continue
			}
			// An operator's stand-in for an image is no mistake of the author's.
			if at := container.Path().Child("image"); !p.Set.Added(at.String()) && (!p.Set.Partial || image != container.Name) {
				p.Report(at, "the kubelet cannot parse the name of the image: %s", fault).
					Helpf("write it as REGISTRY/NAME:TAG, with the name in lower case")
			}
		}
	},
}

const (
	digits       = "0123456789"
	lowerOrDigit = "abcdefghijklmnopqrstuvwxyz" + digits
	alphanumeric = lowerOrDigit + "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
)

func consistsOf(text, characters string) bool {
	return text != "" && strings.Trim(text, characters) == ""
}

// faultOfImage says why an image is no reference, or returns "". It quotes nothing, as the text may hold a password.
// Mirrors ParseNormalizedNamed, github.com/distribution/reference@v0.6.0, whose expressions are slow to compile.
func faultOfImage(image string) string {
	name, tag := imageParts(image)
	named, digest, hasDigest := strings.Cut(image, "@")
	switch {
	case strings.Contains(image, "://"):
		return "it has a scheme, as a URL has"
	case hasDigest && !isDigest(digest):
		return "what follows the @ is not sha256: and 64 hexadecimal digits"
	case len(named) > len(name) && (!consistsOf(tag, alphanumeric+"_.-") || len(tag) > 128 ||
		tag[0] == '.' || tag[0] == '-'):
		return "its tag is not up to 128 letters and digits, with _ . - among them"
	}
	host, rest, hasHost := strings.Cut(name, "/")
	if hasHost && isRegistry(host) {
		name = rest
	}
	for part := range strings.SplitSeq(name, "/") {
		if !isPathComponent(part) && isPathComponent(strings.ToLower(part)) {
			return "its repository has upper-case letters"
		} else if !isPathComponent(part) {
			return "a part of its repository is not letters and digits with _ . - between them"
		}
	}
	return ""
}

func isDigest(digest string) bool {
	algorithm, hash, _ := strings.Cut(digest, ":")
	return slices.Contains([]int{64, 96, 128}, len(hash)) && algorithm == "sha"+strconv.Itoa(4*len(hash)) &&
		consistsOf(hash, digits+"abcdef")
}

func isRegistry(host string) bool {
	if colon := strings.LastIndexByte(host, ':'); colon >= 0 && consistsOf(host[colon+1:], digits) {
		host = host[:colon]
	}
	if address, ok := strings.CutPrefix(host, "["); ok && strings.HasSuffix(address, "]") {
		return consistsOf(address[:len(address)-1], digits+"abcdefABCDEF:")
	}
	for label := range strings.SplitSeq(host, ".") {
		if !consistsOf(label, alphanumeric+"-") || label[0] == '-' || label[len(label)-1] == '-' {
			return false
		}
	}
	return true
}

// isPathComponent reports whether runs of lower-case letters and digits are joined by ".", "_", "__" or dashes.
func isPathComponent(part string) bool {
	for {
		rest := strings.TrimLeft(part, lowerOrDigit)
		if rest == part || rest == "" {
			return rest != part
		}
		part = strings.TrimLeft(rest, "._-")
		if joint := rest[:len(rest)-len(part)]; joint != "." && joint != "_" && joint != "__" && !consistsOf(joint, "-") {
			return false
		}
	}
}

var imageForOtherGPU = &rules.Rule{
	Name: "image-for-other-gpu", Severity: diag.Warning,
	Doc: "The image is built for AMD's ROCm and the container asks for NVIDIA's GPUs, or the reverse. " +
		"It finds no GPU.",
	Example: "image: rocm/vllm:latest\nresources:\n  limits: {nvidia.com/gpu: 1}",
	CheckPods: onContainers(func(p *rules.PodPass, container workload.Container) {
		onAMD := p.Set.Requests.Of(cluster.AMDGPU) > 0
		if !onAMD && !strings.Contains(container.Image, "rocm") {
			return
		}
		repository, tag := imageParts(container.Image)
		words := strings.FieldsFunc(path.Base(repository)+"-"+tag, func(r rune) bool { return r == '-' || r == '_' })
		isROCm := func(word string) bool { return strings.TrimRight(word, digits+".") == "rocm" }
		forAMD := path.Base(path.Dir(repository)) == "rocm" || slices.ContainsFunc(words, isROCm)
		forNVIDIA := cudaOf(container.Image) > 0 || strings.HasPrefix(repository, "nvcr.io/nvidia/")
		name, _ := sumRequests(container.Container, cluster.IsGPU)
		report := func(built, other string) {
			p.Report(container.Path().Child("image"), "the image is built for %s, and the container asks for %s", built, name).
				Helpf("use an image for %s", other)
		}
		if forAMD && !forNVIDIA && cluster.IsNVIDIAGPU(name) {
			report("AMD's ROCm", "CUDA, or ask for "+cluster.AMDGPU)
		} else if forNVIDIA && !forAMD && name == cluster.AMDGPU {
			report("NVIDIA's CUDA", "ROCm, or ask for nvidia.com/gpu")
		}
	}),
}

var missingPullSecret = &rules.Rule{
	Name: "missing-pull-secret", Severity: diag.Warning,
	Doc: "None of the Secrets in imagePullSecrets is there. " +
		"The pods are placed, and the kubelet pulls without them, which fails for a private image.",
	Example: "imagePullSecrets:\n  - name: ngc-secret",
	CheckPods: func(p *rules.PodPass) {
		written := p.Set.Template.Spec.ImagePullSecrets
		mayExist := func(secret corev1.LocalObjectReference) bool {
			_, presence := cluster.Get[corev1.Secret](p.Cluster, p.Namespace, secret.Name)
			return presence != cluster.Absent || secret.Name == "" || p.Workload.Creates("Secret", secret.Name)
		}
		if len(written) == 0 || p.Workload.ManagedExternally() ||
			slices.ContainsFunc(p.Set.Pod.Spec.ImagePullSecrets, mayExist) {
			return
		}
		p.Report(specPath.Child("imagePullSecrets").Index(0).Child("name"),
			"namespace %s has no Secret %q, so a private image cannot be pulled", p.Namespace, written[0].Name).
			SuggestCreating().
			Suggest(written[0].Name, cluster.Names[corev1.Secret](p.Cluster, p.Namespace))
	},
}
