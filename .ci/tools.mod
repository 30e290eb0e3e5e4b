module github.com/seabattle-arena/seabattle

go 1.26.0

tool (
	golang.org/x/exp/cmd/apidiff
	google.golang.org/grpc/cmd/protoc-gen-go-grpc
)

require (
	golang.org/x/exp v0.0.0-20261121134650-e1094eeca1b5 // indirect
	golang.org/x/mod v0.43.0 // indirect
	golang.org/x/sync v0.25.0 // indirect
	golang.org/x/tools v0.53.0 // indirect
	google.golang.org/grpc/cmd/protoc-gen-go-grpc v1.6.2 // indirect
	google.golang.org/protobuf v1.36.12 // indirect
)
