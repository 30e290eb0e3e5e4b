package referee

func (s *server) openPages() error { return nil }
