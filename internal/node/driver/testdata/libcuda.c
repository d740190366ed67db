// A stand-in for libcuda with one device, whose memory is the host's. It checks how each call's arguments arrive.
// With -DWITH_CUDA_H and the toolkit's include folder, the compiler also checks these signatures against cuda.h.
#include <stdlib.h>
#include <string.h>

#ifdef WITH_CUDA_H
#include <cuda.h>
#else
typedef int CUresult, CUdevice, CUdevice_attribute;
typedef unsigned long long CUdeviceptr;
typedef void *CUcontext, *CUmodule, *CUfunction, *CUstream;
typedef struct { char bytes[16]; } CUuuid;
#endif

enum { device = 5, invalid_value = 1, out_of_memory = 2, invalid_context = 201, not_found = 500, already_enabled = 704 };
static char primary, peer_enabled;
static __thread CUcontext current;

#define NEED(condition) if (!(condition)) return invalid_value
#define IN_CONTEXT if (current != (CUcontext)&primary) return invalid_context

CUresult cuGetErrorName(CUresult error, const char **name) { NEED(error == (CUresult)out_of_memory); *name = "CUDA_ERROR_OUT_OF_MEMORY"; return 0; }
CUresult cuInit(unsigned flags) { NEED(flags == 0); return 0; }
CUresult cuDeviceGetCount(int *count) { *count = 1; return 0; }
CUresult cuDeviceGet(CUdevice *d, int ordinal) { NEED(ordinal == 0); *d = device; return 0; }
CUresult cuDeviceGetName(char *name, int size, CUdevice d) { NEED(d == device); strncpy(name, "Stand-in", size); return 0; }
CUresult cuDeviceGetUuid_v2(CUuuid *id, CUdevice d) { NEED(d == device); for (int i = 0; i < 16; i++) id->bytes[i] = 17 * i; return 0; }
CUresult cuDeviceGetAttribute(int *value, CUdevice_attribute which, CUdevice d) {
	NEED(d == device && (which == 16 || which == 18 || which == 75));
	*value = which == 16 ? 132 : which == 75 ? 9 : 0;
	return 0;
}
CUresult cuDevicePrimaryCtxRetain(CUcontext *context, CUdevice d) { NEED(d == device); *context = (CUcontext)&primary; return 0; }
CUresult cuDevicePrimaryCtxRelease_v2(CUdevice d) { NEED(d == device); return 0; }
CUresult cuCtxSetCurrent(CUcontext context) { current = context; return 0; }
CUresult cuCtxSynchronize(void) { IN_CONTEXT; return 0; }

CUresult cuMemGetInfo_v2(size_t *free, size_t *total) { IN_CONTEXT; *free = 79ull << 30; *total = 80ull << 30; return 0; }
CUresult cuMemAlloc_v2(CUdeviceptr *p, size_t n) { IN_CONTEXT; if (n >> 32) return out_of_memory; *p = (CUdeviceptr)malloc(n); return 0; }
CUresult cuMemFree_v2(CUdeviceptr p) { IN_CONTEXT; free((void *)p); return 0; }
CUresult cuMemAllocHost_v2(void **p, size_t n) { IN_CONTEXT; *p = malloc(n); return 0; }
CUresult cuMemFreeHost(void *p) { IN_CONTEXT; free(p); return 0; }
CUresult cuMemcpyHtoD_v2(CUdeviceptr to, const void *from, size_t n) { IN_CONTEXT; memcpy((void *)to, from, n); return 0; }
CUresult cuMemcpyDtoH_v2(void *to, CUdeviceptr from, size_t n) { IN_CONTEXT; memcpy(to, (void *)from, n); return 0; }

CUresult cuDeviceCanAccessPeer(int *can, CUdevice d, CUdevice peer) { NEED(d == device && peer == device); *can = 1; return 0; }
CUresult cuCtxEnablePeerAccess(CUcontext peer, unsigned flags) { NEED(peer == current && flags == 0); return peer_enabled++ ? already_enabled : 0; }
CUresult cuMemcpyPeer(CUdeviceptr to, CUcontext to_context, CUdeviceptr from, CUcontext from_context, size_t n) {
	NEED(to_context == current && from_context == current);
	memcpy((void *)to, (void *)from, n);
	return 0;
}

CUresult cuModuleLoadData(CUmodule *module, const void *text) { IN_CONTEXT; *module = (CUmodule)strdup(text); return 0; }
CUresult cuModuleGetFunction(CUfunction *function, CUmodule module, const char *name) {
	char entry[64] = ".entry ";
	*function = (CUfunction)strstr((char *)module, strcat(strcat(entry, name), "("));
	return *function ? 0 : not_found;
}

// Every kernel writes its launch sizes and its second and third arguments to where its first points.
CUresult cuLaunchKernel(CUfunction function, unsigned gx, unsigned gy, unsigned gz, unsigned bx, unsigned by, unsigned bz,
		unsigned shared, CUstream stream, void **args, void **extra) {
	IN_CONTEXT;
	NEED(function && gy == 1 && gz == 1 && by == 1 && bz == 1 && !shared && !stream && !extra);
	unsigned long long **arg = (unsigned long long **)args, seen[] = {gx, bx, *arg[1], *arg[2]};
	memcpy((void *)*arg[0], seen, sizeof seen);
	return 0;
}
