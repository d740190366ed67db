apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata:
  name: chat
  namespace: ml
spec:
  leaderWorkerTemplate:
    size: 4
    workerTemplate:
      spec:
        tolerations:
        - {key: nvidia.com/gpu, operator: Exists}
        containers:
        - name: server
          image: lmsysorg/sglang:v0.5.2
          command: [python3, -m, sglang.launch_server, --model-path=/models/chat, --tp=32]
          args:
          - --nnodes=$(LWS_GROUP_SIZE)
          - --node-rank=$(LWS_WORKER_INDEX)
          - --dist-init-addr=$(LWS_LEADER_ADDRESS):20000
          resources:
            limits:
              nvidia.com/gpu: 8
          volumeMounts:
          - {name: dshm, mountPath: /dev/shm}
        volumes:
        - name: dshm
          emptyDir: {medium: Memory}
