version: v2
plugins:
  - local: [go, run, google.golang.org/protobuf/cmd/protoc-gen-go]
    out: proto
    opt: paths=source_relative
  - local: [go, run, -modfile=.ci/tools.mod, google.golang.org/grpc/cmd/protoc-gen-go-grpc]
    out: proto
    opt: paths=source_relative
